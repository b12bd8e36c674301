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
