//! 20,000 boards of 8 pegs drawn from the middle 3×5, as whole processes and as searches alone.
//! The baseline is the kit's reference.

#[allow(dead_code)]
#[path = "../kit/correct.rs"]
mod reference;

use criterion::{criterion_group, criterion_main, Criterion, SamplingMode};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const COUNT: usize = 20_000;

fn draw(rng: &mut fastrand::Rng) -> String {
    let mut board = *b"###...###\n.........\n.........\n.........\n###...###\n";
    for cell in rng.choose_multiple(0..15, 8) {
        board[12 + cell / 5 * 10 + cell % 5] = b'o';
    }
    String::from_utf8_lossy(&board).into_owned()
}

fn compiled_reference(scratch: &Path) -> PathBuf {
    let program = scratch.join("boj9207-reference.exe");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition", "2021", "-O", "kit/correct.rs", "-o"]).arg(&program);
    assert!(rustc.status().unwrap().success());
    program
}

fn benches(criterion: &mut Criterion) {
    let mut rng = fastrand::Rng::with_seed(1);
    let drawn: Vec<String> = (0..COUNT).map(|_| draw(&mut rng)).collect();
    let text = format!("{COUNT}\n{}", drawn.join("\n"));
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let input = scratch.join("boj9207-boards.in");
    fs::write(&input, &text).unwrap();

    let run = |program: &Path| {
        Command::new(program).stdin(File::open(&input).unwrap()).output().unwrap().stdout
    };
    let ours = Path::new(env!("CARGO_BIN_EXE_boj9207"));
    let baseline = compiled_reference(scratch);
    assert!(run(ours) == run(&baseline), "the answers differ");
    criterion
        .benchmark_group("process")
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .bench_function("ours", |b| b.iter(|| run(ours)))
        .bench_function("baseline", |b| b.iter(|| run(&baseline)));

    let boards = boj9207::read_boards(&mut scan::Input::new(text.as_bytes())).unwrap();
    let cells: Vec<Vec<u8>> = drawn.iter().map(|board| board.replace('\n', "").into()).collect();
    let mut solver = boj9207::Solver::default();
    criterion
        .benchmark_group("search of 200")
        .bench_function("ours", |b| {
            b.iter(|| boards[..200].iter().map(|&b| solver.solve(b).unwrap().moves).sum::<usize>())
        })
        .bench_function("plain", |b| {
            b.iter(|| cells[..200].iter().map(|b| reference::solve(b).1).sum::<usize>())
        });
}

criterion_group!(all, benches);
criterion_main!(all);
