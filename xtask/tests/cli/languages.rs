//! `--solution`. Tests that need more than Rust are ignored by default; `.ci/run` includes them.

use crate::scratch::{cases, finish, Scratch, ECHO, LIMITS};
use rstest::rstest;

const C: &str = "#include <stdio.h>\nint main() {\n#if defined ONLINE_JUDGE && defined BOJ\nputs(\"1\");\n#endif\n}";
const JAVA: &str =
    "public class Main { public static void main(String[] a) { System.out.println(1); } }";
const ENDLESS: &str =
    "int f(int n) { volatile int a[9] = {n}; return f(n + 1) + a[0]; } int main() { return f(0); }";

#[rstest]
#[case("a.c", C, "AC")]
#[case("풀이.cpp", C, "AC")]
#[case("upper.C", "#include <iostream>\nint main() { std::cout << 1; }", "AC")]
#[case("random.py", "import random; print(random.randint(1, 1))", "AC")]
#[case("Any.java", JAVA, "AC")]
#[case("a.js", "console.log(1)", "AC")]
#[case("Big.java", &JAVA.replace("(1)", "(new int[25_000_000].length / 25_000_000)"), "AC")]
#[case("Big.java", &JAVA.replace("(1)", "(new int[40_000_000].length)"), "MLE")]
#[case("a.js", "const f = n => n ? f(n - 1) + 1 : 0; console.log(f(100000) - 99999)", "AC")]
#[case("Bom.java", &format!("\u{feff}{JAVA}"), "AC")]
#[case("a.cpp", "int main() { return x; }", "CE")]
#[case("a.py", "print(", "CE")]
#[case("a.py", "print(1); raise ValueError", "RE")]
#[case("a.cpp", ENDLESS, "RE")]
#[case("a.cpp", "#include <vector>\nint main() { return std::vector<char>(1LL << 50)[9]; }", "MLE")]
#[case("a.cpp", "char a[1 << 30]; int main(int n, char**) { return a[n]++; }", if cfg!(target_os = "linux") { "MLE" } else { "WA" })]
#[ignore = "needs gcc, g++, python3, a JDK and node"]
fn other_languages(#[case] file: &str, #[case] code: &str, #[case] verdict: &str) {
    let scratch = Scratch::with_solver("not built");
    let report = scratch
        .write(file, code)
        .report(&format!("1 --solution {file}"), i32::from(verdict != "AC"));
    assert_eq!(cases(&report, "verdict"), verdict);
}

#[test]
#[ignore = "needs python3"]
fn python_gets_its_allowance_and_a_checker_may_not_throw() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.write("a.py", "x = b'1' * (100 << 20); print(1)");
    scratch.run("verify --solution a.py", 0).says("(8000 ms, 160 MB)");
    scratch.problem(1, ECHO, &format!("{LIMITS}\nextra-time = false"));
    scratch.run("verify --solution a.py", 0).says("(2000 ms, 160 MB)");
    scratch
        .write("b.py", b"# coding: cp949\nprint(len('\xc7\xd1'))")
        .run("verify --solution b.py", 0);
    scratch.write("crates/boj1/kit/checker.py", "raise ValueError");
    assert_eq!(cases(&scratch.report("", 1), "verdict"), "ERROR");
}

#[test]
fn a_file_is_compiled_once_for_each_content_and_leaves_no_snapshot() {
    let scratch = Scratch::with_solver("not built");
    scratch.forget_programs();
    let compiled = || scratch.root.join("target/judge").read_dir().unwrap().count();
    for (code, status, count) in [(ECHO, 0, 1), ("fn main() {}", 1, 2), (ECHO, 0, 2)] {
        scratch.write("my.answer.rs", code).run("verify 1 --solution my.answer.rs", status);
        assert_eq!(compiled(), count);
    }
    assert!(!scratch.has("crates/boj1/snapshots"));
}

#[test]
fn what_cannot_be_compiled_here_says_what_to_do() {
    let scratch = Scratch::with_solver(ECHO);
    scratch.write("a.cpp", C).write("a.txt", "");
    finish(scratch.command("verify --solution a.cpp").env("PATH", ""), 2).says("install GCC");
    scratch.run("verify --solution a.txt", 2).says("use one of rs, cpp");
    scratch.run("verify --solution gone.rs", 2).says("cannot read gone.rs");
}

#[test]
fn a_source_saved_in_cp949_is_read_like_a_case() {
    let scratch = Scratch::with_solver("not built");
    scratch.case(1, "one", "", "한").write("a.rs", b"fn main() { println!(\"\xc7\xd1\") }");
    scratch.run("verify --solution a.rs", 0);
}

#[test]
#[ignore = "needs gcc and g++"]
fn cxx_and_cc_name_the_compilers_and_testlib_is_told_to_take_lf() {
    let scratch = Scratch::with_solver("");
    let program =
        "#include <stdio.h>\n#ifdef FOR_LINUX\nint main() { printf(\"%d\", CHOSEN); }\n#endif";
    for (file, variable, compiler) in [("a.cpp", "CXX", "g++"), ("a.c", "CC", "gcc")] {
        let mut verify = scratch.write(file, program).command(&format!("verify --solution {file}"));
        finish(verify.env(variable, format!("{compiler} -DCHOSEN=1")), 0);
        finish(verify.env(variable, format!("{compiler} -DCHOSEN=2")), 1).says("WA");
        finish(verify.env(variable, "no-such-compiler"), 2).says(&format!("set {variable}"));
    }
}

#[test]
#[ignore = "needs clang and libc++"]
fn a_kit_for_gcc_grows_with_the_compiler_of_macos() {
    let scratch = Scratch::with_solver(crate::scratch::ECHO);
    let validator = "#include \"testlib.h\"\n#include <bits/stdc++.h>\nint main(int c, char **v) { registerValidation(c, v);\n\
                     inf.readInt(1, 1000, \"N\"); inf.readEoln(); inf.readEof(); }";
    let reference = "#include <bits/stdc++.h>\nusing namespace std;\n\
                     int main() { long long n; cin >> n; vector<int> v{n, __lg(4)}; cout << __gcd(v[0], 0) * v[1] / 2; }";
    scratch.write("crates/boj1/kit/testlib.h", include_str!("programs/testlib.h"));
    scratch
        .write("crates/boj1/kit/validator.cpp", validator)
        .write("crates/boj1/kit/correct.cpp", reference);
    finish(scratch.command("grow 1 --seconds 1").env("CXX", "clang++ -stdlib=libc++"), 0)
        .says("N = 1000 of 1000")
        .says(": AC");
}

#[rstest::rstest]
#[case("2024", "fn main() { if let Some(n) = Some(1) && n > 0 { println!(\"{n}\") } }")]
#[case("2018", "fn main() { let one: &std::fmt::Display = &1; println!(\"{}\", one) }")]
fn rust_is_built_in_the_edition_that_it_needs(#[case] year: &str, #[case] code: &str) {
    let scratch = Scratch::with_libraries();
    scratch.write("a.rs", code).run("new 1 --solution a.rs", 0);
    scratch.case(1, "one", "", "1\n").run("verify --accept", 0);
    scratch.run("bundle 1", 0).says(&format!("built as Rust {year}"));
    scratch.run("verify --solution a.rs", 0).says(&format!("a.rs is built as Rust {year}"));
    scratch.write("a.rs", format!("{code} (")).run("verify --solution a.rs", 1).says(": CE");
}

#[test]
fn a_crate_that_needs_rust_2024_is_told_how_to_have_it() {
    let scratch = Scratch::with_solver("fn main() { if let Some(n) = Some(1) && n > 0 {} }");
    scratch.run("verify", 1).says("set edition = \"2024\"");
}

/// The workflow runs this on macOS and Windows too.
#[test]
#[ignore = "needs g++"]
fn a_kit_in_cpp_finds_a_fault_and_passes_the_mended_solver() {
    use crate::stress::{over_list, SUM};
    let validator = r#"#include "testlib.h"
    int main(int count, char** arguments) {
        registerValidation(count, arguments);
        int n = inf.readInt(1, 5000, "n");
        inf.readEoln();
        for (int i = 1; i <= n; i++) {
            inf.readInt(1, 1000000, "a");
            if (i < n) inf.readSpace(); else inf.readEoln();
        }
        inf.readEof();
    }"#;
    let reference = "#include <bits/stdc++.h>
    int main() { long long sum = 0, value; std::cin >> value; while (std::cin >> value) sum += value; std::cout << sum; }";
    let scratch = Scratch::new();
    let narrow = over_list(&format!("{SUM} as i32"));
    scratch.problem(1, &narrow, crate::scratch::LIMITS).case(1, "sample-1", "2\n1 2\n", "3\n");
    scratch.write("crates/boj1/kit/testlib.h", include_str!("programs/testlib.h"));
    scratch
        .write("crates/boj1/kit/validator.cpp", validator)
        .write("crates/boj1/kit/correct.cpp", reference);
    assert_eq!(scratch.judged("", 1).1["verdict"], "WA");
    scratch.write("crates/boj1/src/main.rs", over_list(SUM));
    assert_eq!(scratch.judged("", 0).1["verdict"], "AC");
}
