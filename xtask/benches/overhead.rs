//! What the commands cost, as ratios, in a copy of this workspace. It needs `sh`.
//!
//! The commands under comparison take turns, and each figure is a median.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use walkdir::WalkDir;

struct Replica(PathBuf);

impl Replica {
    fn of_workspace() -> Replica {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let copy = Replica(Path::new(env!("CARGO_TARGET_TMPDIR")).join("overhead"));
        for top in [".cargo", "Cargo.toml", "Cargo.lock", "crates", "fixtures", "xtask"] {
            let _ = fs::remove_dir_all(copy.0.join(top));
            for file in
                WalkDir::new(from.join(top)).into_iter().flatten().filter(|e| e.path().is_file())
            {
                copy.write(file.path().strip_prefix(from).unwrap(), fs::read(file.path()).unwrap());
            }
        }
        copy
    }

    fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn seconds(&self, script: &str) -> f64 {
        let mut shell = Command::new("sh");
        // cargo's library path would slow every process of the shell loops.
        shell
            .args(["-ec", script])
            .current_dir(&self.0)
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("LD_LIBRARY_PATH");
        let start = Instant::now();
        let output = shell.stdout(Stdio::null()).output().unwrap();
        assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
        start.elapsed().as_secs_f64()
    }

    fn medians<const N: usize>(&self, rounds: usize, scripts: [&str; N]) -> [f64; N] {
        let times: Vec<[f64; N]> = (0..=rounds).map(|_| scripts.map(|s| self.seconds(s))).collect();
        std::array::from_fn(|nth| {
            // The first round only warms up.
            let mut column: Vec<f64> = times[1..].iter().map(|round| round[nth]).collect();
            column.sort_by(f64::total_cmp);
            column[rounds / 2]
        })
    }

    /// A copy of boj1941 under another number, with this many more cases.
    fn clone_problem(&self, number: u32, more: usize) {
        self.seconds(&format!(
            "cp -R crates/boj1941 crates/boj{number}; cp -R fixtures/boj1941 fixtures/boj{number}"
        ));
        for file in ["Cargo.toml", "src/main.rs"].map(|file| format!("crates/boj{number}/{file}")) {
            let text = fs::read_to_string(self.0.join(&file)).unwrap();
            self.write(file, text.replace("boj1941", &format!("boj{number}")));
        }
        for case in 0..more {
            self.write(format!("fixtures/boj{number}/more-{case}.in"), "SSSSS\n".repeat(5));
            self.write(format!("fixtures/boj{number}/more-{case}.out"), "3546\n");
        }
        self.seconds(&format!("cargo xtask verify {number} --accept"));
    }
}

fn report(what: &str, ours: f64, baseline: f64) {
    println!(
        "{what}: {:.2}x ({:.0} ms against {:.0} ms)",
        ours / baseline,
        ours * 1e3,
        baseline * 1e3
    );
}

fn idle(copy: &Replica) {
    let [verify, build] =
        copy.medians(15, ["cargo xtask verify", "cargo build --release -p boj1941"]);
    report("verify against an idle build", verify, build);
}

fn stress(copy: &Replica) {
    copy.seconds(
        "mkdir -p target/kit; for p in generator_dense generator_largest generator_sparse validator correct
         do rustc --edition 2021 -O crates/boj9207/kit/$p.rs -o target/kit/$p; done",
    );
    let shell = "cd target/kit; for seed in $(seq 300); do for generator in ./generator_*; do
        $generator $seed > in; ./validator < in; ./correct < in; ../release/boj9207 < in; done; done";
    let command = "cargo xtask stress 9207 --cases 900";
    let [all, one, shell] = copy.medians(3, [command, &format!("{command} --jobs 1"), shell]);
    report("stress against a shell loop", all, shell);
    report("  with one job", one, shell);
}

fn many_problems(copy: &Replica) {
    let verify = ["cargo xtask verify 1941"];
    let [among_two] = copy.medians(15, verify);
    copy.seconds(
        "for n in $(seq 30001 30498); do target/debug/xtask new $n; cp fixtures/boj1941/* fixtures/boj$n; done",
    );
    report("one problem among 500 against among 2", copy.medians(15, verify)[0], among_two);
    copy.seconds("rm -r crates/boj30??? fixtures/boj30???");
}

fn many_cases(copy: &Replica) {
    copy.clone_problem(2, 2_000);
    copy.clone_problem(3, 20_000);
    let shell = "for case in fixtures/boj2/more-*.in; do target/release/boj2 < $case; done";
    let [few, many, many_alone, most, shell] = copy.medians(
        3,
        [
            "cargo xtask verify 1941",
            "cargo xtask verify 2",
            "cargo xtask verify 2 -j 1",
            "cargo xtask verify 3",
            shell,
        ],
    );
    report("2,000 more cases against a shell loop", many - few, shell);
    report("  with one job", many_alone - few, shell);
    report("20,000 more cases against 2,000", most - few, many - few);
}

fn large_input(copy: &Replica) {
    for (number, megabytes) in [(4, 10), (5, 100)] {
        copy.clone_problem(number, 0);
        copy.write(
            format!("fixtures/boj{number}/all-y.in"),
            "YYYYY\n".repeat(5) + &" ".repeat(megabytes << 20),
        );
    }
    let [none, small, large] = copy
        .medians(7, ["cargo xtask verify 1941", "cargo xtask verify 4", "cargo xtask verify 5"]);
    report("100 MB of input against 10 MB", large - none, small - none);
}

fn main() {
    if std::env::args().any(|argument| argument == "--bench") {
        let copy = Replica::of_workspace();
        for measure in [idle, stress, many_problems, many_cases, large_input] {
            measure(&copy);
        }
    }
}
