// Comes between testlib.h and a generator's source. Each mention of `rnd` becomes a site, whose draws xtask can see and
// hold at a value. xtask/kit/src/holds.rs does the same for Rust, and states the format.

#include <cstdio>
#include <map>
#include <type_traits>

namespace kit_draws {

inline const std::map<int, long long> &holds() {
    static const auto all = [] {
        std::map<int, long long> read;
        int site;
        long long value;
        while (std::scanf("%d %lld", &site, &value) == 2) read[site] = value;
        return read;
    }();
    return all;
}

template <class T>
using IsNumber = std::integral_constant<bool, std::is_integral<T>::value && (sizeof(T) > 1)>;

template <int SITE>
struct Site {
    template <class T>
    static T held(T drawn, std::true_type) {
        static const auto hold = holds().find(SITE);
        static int untold = KIT_TOLD_DRAWS;
        if (hold != holds().end()) drawn = T(hold->second);
        if (untold > 0) {
            untold--;
            std::fprintf(stderr, "draw %d %lld\n", SITE, (long long)drawn);
        }
        return drawn;
    }

    template <class T>
    static T held(T drawn, std::false_type) { return drawn; }

    template <class T>
    static T held(T drawn) { return held(std::move(drawn), IsNumber<T>()); }

    // A held size can turn a later range, such as from n - 1 to 20, inside out.
    template <class T>
    T next(const T &from, const T &to) { return held(T(rnd.next(from, to < from ? from : to))); }

#define KIT_FORWARD(name) \
    template <class... Arguments> \
    auto name(const Arguments &...arguments) { return held(rnd.name(arguments...)); }
    KIT_FORWARD(next)
    KIT_FORWARD(wnext)
    KIT_FORWARD(any)
    KIT_FORWARD(wany)
    KIT_FORWARD(perm)
    KIT_FORWARD(distinct)
    KIT_FORWARD(partition)
};

}  // namespace kit_draws

#define rnd kit_draws::Site<__COUNTER__>()
