//! Wrong: the loop over the combinations stops one short.

const LAST: u32 = 0x7f << 18;
const FIRST_COL: u32 = 0x10_8421;

fn is_connected(group: u32) -> bool {
    let spread = |s: u32| s | (s << 1 & !FIRST_COL) | (s & !FIRST_COL) >> 1 | s << 5 | s >> 5;
    (0..6).fold(1 << group.trailing_zeros(), |reached, _| spread(reached) & group) == group
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap().replace('\n', "");
    let s_seats: u32 = text.match_indices('S').map(|(seat, _)| 1 << seat).sum();
    let mut group = 0x7f_u32;
    let mut count = 0;
    while group < LAST {
        count += u32::from((group & s_seats).count_ones() >= 4 && is_connected(group));
        let carried = group + (1 << group.trailing_zeros());
        group = carried | (group ^ carried) >> 2 >> group.trailing_zeros();
    }
    println!("{count}");
}
