//! Verdicts on real processes, on every system. `.ci/run` also runs this for Windows, under Wine.

mod actors;

use judge::{Judgement, Jury, Limits, Program, Runner};
use libtest_mimic::{Arguments, Trial};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Time is short only where it is meant to run out. Memory is above the 256 MB of Windows's stack.
fn limits_for(input: &str) -> Limits {
    let is_slow = ["spin", "sleep", "think"].iter().any(|word| input.contains(word));
    Limits {
        time: Duration::from_millis(if is_slow { 500 } else { 10_000 }),
        memory_mb: 350,
        output_mb: 2,
    }
}

/// The input, the answer, and how the verdict with its reason starts.
const PLAIN: [(&str, &str, &str); 14] = [
    ("say 한글", "한글\n", "AC"),
    ("say-crlf 1 2", "1\n2\n", "AC"),
    ("say 1  2", "1 2\n", "PE"),
    ("say 1", "2\n", "WA: line 1"),
    ("spin", "", "TLE: used more than 500 ms"),
    ("sleep 60000", "", "TLE: missed the wall-clock deadline"),
    ("touch 64", "", "AC"),
    ("touch 400", "", "MLE"),
    ("flood", "", "OLE"),
    ("recurse 20000", "", "AC"),
    ("recurse 99999999999", "", "RE: stack overflow"),
    ("say 1;panic", "1\n", "RE: panicked at"),
    ("exit", "", "RE: exit status 3"),
    ("abort", "", "RE"),
];

/// The interactor's input, with `|` for a line break.
const DIALOGUES: [(&str, &str); 13] = [
    ("repeat 2|a|한", "AC"),
    ("repeat 1|think|a", "AC"),
    ("repeat 1|a|b", "WA: the interactor says: b did not come back"),
    ("say x;spin|a", "WA"),
    ("panic|a", "RE: panicked at"),
    ("repeat 1;exit|a", "RE: exit status 3"),
    ("repeat 1;spin|a", "TLE: used more than"),
    ("sleep 60000|a", "TLE: the interactor waited"),
    ("repeat 1;sleep 60000|a", "TLE: missed the wall-clock deadline"),
    ("flood|a", "OLE"),
    ("repeat 1|sleep", "ERROR: the interactor failed: it sleeps"),
    ("drain|flood", "ERROR: the interactor failed: printed more than 2 MB"),
    ("repeat 9|break", "ERROR: the interactor failed"),
];

/// A folder with the actors, under a name with Hangul and spaces.
#[derive(Clone)]
struct Stage(PathBuf);

impl Stage {
    fn set_up(parent: &Path) -> Stage {
        let stage = Stage(parent.join("내 풀이 folder"));
        std::fs::create_dir(&stage.0).unwrap();
        for name in actors::NAMES {
            std::fs::copy(std::env::current_exe().unwrap(), stage.path_of(name)).unwrap();
        }
        stage
    }

    fn path_of(&self, actor: &str) -> PathBuf {
        self.0.join(format!("{actor}{EXE_SUFFIX}"))
    }

    fn judge(&self, referees: &[&str], input: &str, answer: Option<&str>) -> Judgement {
        let referee = |name| referees.contains(&name).then(|| Program::native(self.path_of(name)));
        let mut jury = Jury::new(limits_for(input));
        jury.checker = referee("checker");
        jury.interactor = referee("interactor");
        let file =
            tempfile::NamedTempFile::with_prefix_in("입력 ", &self.0).unwrap().into_temp_path();
        std::fs::write(&file, input.replace('|', "\n") + "\n").unwrap();
        jury.judge(
            &mut Runner::new().unwrap(),
            &Program::native(self.path_of("solution")),
            &file,
            answer,
        )
        .unwrap()
    }
}

/// Wine counts no CPU time for another process, so there only the wall clock stops one.
fn is_wine() -> bool {
    cfg!(windows) && std::env::var_os("WINEPREFIX").is_some()
}

fn expect(judgement: Judgement, start: &str) {
    let found = format!("{}: {}", judgement.verdict, judgement.reason);
    let start = if is_wine() && start.starts_with("TLE: used") { "TLE: missed" } else { start };
    assert!(found.starts_with(start), "{found}\n{}", judgement.run.stderr);
}

fn no_child_outlives_its_case(stage: &Stage) {
    for (name, ending, verdict) in [("one", "", "AC"), ("two", ";flood", "OLE")] {
        let file = stage.0.join(name);
        expect(stage.judge(&[], &format!("spawn {}{ending}", file.display()), Some("")), verdict);
        std::fs::remove_file(&file).unwrap();
        std::thread::sleep(Duration::from_millis(300));
        assert!(!file.exists(), "the child still writes");
    }
}

fn a_checker_gets_its_files(stage: &Stage) {
    expect(stage.judge(&["checker"], "say-crlf 1 2", Some("1\n2\n")), "AC");
    expect(stage.judge(&["checker"], "say 1 2", Some("1\n2\n")), "WA: the checker says");
}

fn a_checker_judges_what_the_interactor_wrote(stage: &Stage) {
    for (answer, verdict) in [(Some("done"), "AC"), (Some("other"), "WA"), (None, "UNJUDGED")] {
        expect(stage.judge(&["checker", "interactor"], "repeat 1|a", answer), verdict);
    }
}

fn a_long_dialogue_is_no_time_out_and_is_recorded(stage: &Stage) {
    let judgement =
        stage.judge(&["interactor"], &format!("repeat 2000{}", "|a".repeat(2000)), None);
    assert!(
        judgement.run.stdout == format!("< repeat 2000\n{}", "< a\n> a\n".repeat(2000)).as_bytes()
    );
    expect(judgement, "AC");
}

fn main() -> std::process::ExitCode {
    let name = std::env::current_exe().unwrap().file_stem().unwrap().to_string_lossy().into_owned();
    if actors::NAMES.contains(&name.as_str()) {
        actors::play(&name);
        return std::process::ExitCode::SUCCESS;
    }
    judge::init().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let stage = Stage::set_up(folder.path());
    let mut trials = Vec::new();
    let mut add = |name: String, test: Box<dyn FnOnce(&Stage) + Send>| {
        let stage = stage.clone();
        // Wine also ends a program whose stack overflows with the status 0.
        let is_beyond_wine = is_wine() && (name.contains("think") || name.ends_with("99999"));
        let trial = Trial::test(name, move || {
            test(&stage);
            Ok(())
        });
        trials.push(trial.with_ignored_flag(is_beyond_wine));
    };
    for (input, answer, start) in PLAIN {
        add(
            format!("plain: {input}"),
            Box::new(move |stage| expect(stage.judge(&[], input, Some(answer)), start)),
        );
    }
    for (input, start) in DIALOGUES {
        add(
            format!("dialogue: {input}"),
            Box::new(move |stage| expect(stage.judge(&["interactor"], input, None), start)),
        );
    }
    macro_rules! add_each {
        ($($test:ident),*) => { $(add(stringify!($test).into(), Box::new($test));)* };
    }
    add_each!(
        no_child_outlives_its_case,
        a_checker_gets_its_files,
        a_checker_judges_what_the_interactor_wrote,
        a_long_dialogue_is_no_time_out_and_is_recorded
    );
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
