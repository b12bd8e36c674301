//! Only the solution, the input and the kit decide: not the caches, another command or the machine.

use crate::blame::with_grown_case;
use crate::judge::wrong_if;
use crate::scratch::{cases, Scratch, ECHO, LIMITS};
use crate::stress::{over_list, SUM};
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
#[case::cpp(
    "a.cpp",
    "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { puts(\"1\"); }).join(); }",
    "AC"
)]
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

#[rstest]
#[case::cut(Some(20_000))]
#[case::emptied(Some(0))]
#[case::deleted(None)]
fn a_damaged_program_is_compiled_again(#[case] length: Option<usize>) {
    let scratch = Scratch::with_solver("");
    scratch.forget_programs().write("a.rs", ECHO).run("verify --solution a.rs", 0);
    let program = format!("main{}", std::env::consts::EXE_SUFFIX);
    let (name, bytes) = scratch
        .files("target/judge")
        .into_iter()
        .find(|(name, _)| name.ends_with(&program))
        .unwrap();
    let path = format!("target/judge/{name}");
    match length {
        Some(length) => _ = scratch.write(&path, &bytes[..length]),
        None => scratch.remove(&path),
    }
    scratch.run("verify --solution a.rs", 0).says("1 AC");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs g++"]
fn a_damaged_header_is_compiled_again() {
    let scratch = Scratch::with_solver("");
    let code = "#include <bits/stdc++.h>\nint main() { std::cout << 1; }";
    scratch.forget_programs().write("a.cpp", code).run("verify --solution a.cpp", 0);
    let (name, bytes) =
        scratch.files("target/judge").into_iter().find(|(name, _)| name.ends_with(".gch")).unwrap();
    scratch.write(format!("target/judge/{name}"), &bytes[..bytes.len() / 2]);
    scratch.write("b.cpp", code).run("verify --solution b.cpp", 0).says("1 AC");
}

/// A limit on the size of a file stands for a full disk. With its signal ignored, a write just fails.
#[rstest]
#[case::a_crate("verify")]
#[case::a_file("verify --solution crates/boj1/src/main.rs")]
#[cfg(target_os = "linux")]
fn a_full_disk_is_no_compile_error(#[case] command: &str) {
    let scratch = Scratch::with_solver(ECHO);
    let mut limited = scratch.forget_programs().tool("sh", "-c");
    let script = format!("trap '' XFSZ; ulimit -f 200; exec \"$0\" {command}");
    crate::scratch::finish(limited.args([&script, env!("CARGO_BIN_EXE_xtask")]), 2)
        .says("no room on the disk");
    scratch.write("crates/boj1/src/main.rs", "fn main(").run(command, 1).says(": CE");
}

#[test]
fn two_commands_at_once_judge_each_its_own_program() {
    let scratch = Scratch::new();
    for number in [1, 2] {
        scratch.problem(number, "fn main() {}", LIMITS).case(number, "one", "", "1");
        let second = format!("fn main() {{ println!(\"{number}\") }}");
        scratch.write(format!("crates/boj{number}/src/bin/second.rs"), second);
    }
    let verify = |number: i32| {
        let command = format!("verify {number} --solution crates/boj{number}/src/bin/second.rs");
        (0..12).for_each(|_| _ = scratch.run(&command, number - 1));
    };
    std::thread::scope(|scope| {
        scope.spawn(|| verify(1));
        scope.spawn(|| verify(2));
    });
}

#[test]
fn nothing_is_trimmed_while_another_command_runs() {
    let scratch = Scratch::with_solver("");
    let started = scratch.root.join("started");
    let release = scratch.root.join("release");
    let waits = format!(
        "fn main() {{
            std::fs::write({started:?}, \"\").unwrap();
            while !std::path::Path::new({release:?}).exists() {{ std::thread::yield_now() }}
            println!(\"1\");
        }}"
    );
    scratch.problem(1, "", "time-limit-ms = 600000\nmemory-limit-mb = 64").case(1, "two", "1", "1");
    scratch.forget_programs().write("waits.rs", waits).write("echo.rs", ECHO);
    std::thread::scope(|scope| {
        let first = scope.spawn(|| scratch.run("verify --jobs 1 --solution waits.rs", 0));
        while !started.exists() && !first.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let filler = std::fs::File::create(scratch.root.join("target/judge/filler"));
        filler.unwrap().set_len(2600 << 20).unwrap();
        let second = scratch.command("verify --solution echo.rs").output().unwrap();
        let is_kept = scratch.has("target/judge/filler");
        scratch.write("release", "");
        assert!(second.status.success() && is_kept);
    });
    assert!(!scratch.has("target/judge/filler"), "the last command to end trims");
}

#[rstest]
#[case::a_crash("panic!()")]
#[case::a_broken_limit("drop(std::hint::black_box(vec![1u8; 1 << 50]))")]
fn a_references_trouble_is_forgotten_with_its_cause(#[case] trouble: &str) {
    let scratch = with_grown_case(&wrong_if("values.len() == 5"));
    let mended = scratch.root.join("mended");
    let reference = format!(
        "{{ if values.len() > 2 && !std::path::Path::new({mended:?}).exists() {{ {trouble} }} {SUM} }}"
    );
    scratch.write("crates/boj1/kit/correct.rs", over_list(&reference));
    assert_eq!(cases(&scratch.report("--accept", 0), "verdict"), "AC UNJUDGED");
    scratch.write("mended", "").run("verify", 1).says("grown-five: WA");
}

#[test]
#[cfg(target_os = "linux")]
fn a_crash_leaves_no_core_dump_even_in_a_pipe() {
    let scratch = Scratch::with_solver(
        r#"fn main() { print!("{}", std::fs::read_to_string("/proc/self/limits").unwrap()) }"#,
    );
    let mut run = scratch.command("run 1");
    let limits = crate::scratch::finish(run.stdin(std::process::Stdio::null()), 0).stdout;
    let core = limits.lines().find_map(|line| line.strip_prefix("Max core file size")).unwrap();
    let [soft, hard, ..] = Vec::from_iter(core.split_whitespace())[..] else { panic!("{core}") };
    assert_eq!(soft, if hard == "0" { "0" } else { "1" });
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs python3"]
fn python_maps_no_locale_and_still_prints_hangul() {
    let scratch = Scratch::with_solver("");
    let code = "print('한글', 'locale' in open('/proc/self/maps').read())";
    scratch.case(1, "one", "", "한글 False\n").write("a.py", code);
    let mut verify = scratch.command("verify --solution a.py");
    crate::scratch::finish(verify.env("LC_ALL", "C.UTF-8"), 0).says("1 AC");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs python3"]
fn python_may_go_by_the_name_of_its_launcher() {
    let scratch = Scratch::with_solver("");
    let mut ask = scratch.tool("python3", "-c");
    let real = crate::scratch::finish(ask.arg("import sys; print(sys.executable)"), 0).stdout;
    scratch
        .write("bin/python3", "#!/bin/sh\nexit 49\n")
        .write("bin/python", "#!/bin/sh\nexit 49\n");
    scratch.write("bin/py", format!("#!/bin/sh\nexec {} \"$@\"\n", real.trim()));
    let mut verify =
        scratch.write("a.py", "print(1)").command_with_stand_ins("verify --solution a.py");
    crate::scratch::finish(&mut verify, 0).says("1 AC");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs g++"]
fn a_sanitizer_that_hangs_is_waited_for_once() {
    let scratch = Scratch::new();
    scratch.problem(
        1,
        "fn main() { println!(\"2\") }",
        "time-limit-ms = 100\nmemory-limit-mb = 64",
    );
    let reference = format!(
        r#"#include <cstdio>
        #ifdef __SANITIZE_ADDRESS__
        __attribute__((constructor(100))) void hang() {{
            FILE* log = fopen("{}", "a"); fputs("!", log); fclose(log);
            for (volatile int spin = 1; spin;) {{}}
        }}
        #endif
        int main() {{ puts("1"); }}"#,
        scratch.root.join("hangs").display()
    );
    scratch.write("crates/boj1/kit/correct.cpp", reference);
    scratch.write("fixtures/boj1/a.in", "a\n").write("fixtures/boj1/b.in", "b\n");
    assert_eq!(cases(&scratch.report("--jobs 1", 1), "verdict"), "WA WA");
    assert_eq!(scratch.read("hangs"), "!");
}
