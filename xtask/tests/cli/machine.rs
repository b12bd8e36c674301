//! Only the solution, the input and the kit decide: not the caches, another command or the machine.

use crate::scratch::Scratch;
use rstest::rstest;

#[rstest]
#[case::its_own_trap("libc_kill(std::process::id(), 5)", 1, "killed by SIGTRAP")]
#[case::an_ignored_signal("libc_kill(std::process::id(), 28)", 0, "1 AC")]
#[cfg(unix)]
fn a_signal_reaches_a_traced_program(#[case] call: &str, #[case] status: i32, #[case] text: &str) {
    let scratch = Scratch::with_solver(&format!(
        "extern \"C\" {{ #[link_name = \"kill\"] fn libc_kill(pid: u32, signal: i32); }}
        fn main() {{ println!(\"1\"); unsafe {{ {call} }} }}"
    ));
    scratch.run("verify --accept", status).says(text);
}

#[rstest]
#[case::cpp("a.cpp", "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { puts(\"1\"); }).join(); }", "AC")]
#[case::python("a.py", "import threading\nthreading.Thread(target=print, args=[1]).start()", "AC")]
#[case::a_stated_size("a.py", "import threading\nthreading.stack_size(200 << 20)\nthreading.Thread(target=print, args=[1]).start()", "MLE")]
#[case::a_table_beside_it("a.cpp", "#include <cstdio>\n#include <thread>\nchar table[70 << 20];\nint main() { std::thread([] { printf(\"1%s\", table); }).join(); }", "MLE")]
#[cfg(target_os = "linux")]
#[ignore = "needs g++ and python3"]
fn a_thread_of_default_size_fits(#[case] file: &str, #[case] code: &str, #[case] verdict: &str) {
    let scratch = Scratch::with_solver("");
    let status = i32::from(verdict != "AC");
    let report = scratch.write(file, code).report(&format!("--solution {file}"), status);
    assert_eq!(report["problems"][0]["verdict"], verdict);
}
