use criterion::{criterion_group, criterion_main, Criterion};
use std::io::read_to_string;

const COUNT: usize = 1_000_000;

fn benches(criterion: &mut Criterion) {
    let mut rng = fastrand::Rng::with_seed(1);
    let text = (0..COUNT).map(|_| rng.u32(..1_000_000).to_string()).collect::<Vec<_>>().join("\n");
    let streamed = || {
        let mut input = scan::Input::new(text.as_bytes());
        (0..COUNT).map(|_| input.read::<u64>().unwrap()).sum::<u64>()
    };
    let integers = || {
        let mut input = scan::Input::new(text.as_bytes());
        (0..COUNT).map(|_| input.get::<u64>().unwrap()).sum::<u64>()
    };
    let all_at_once = || {
        let whole = read_to_string(text.as_bytes()).unwrap();
        whole.split_ascii_whitespace().map(|token| token.parse::<u64>().unwrap()).sum::<u64>()
    };
    assert_eq!([streamed(), integers()], [all_at_once(); 2]);
    criterion
        .benchmark_group("a million numbers")
        .bench_function("get", |b| b.iter(integers))
        .bench_function("read", |b| b.iter(streamed))
        .bench_function("read all and split", |b| b.iter(all_at_once));
}

criterion_group!(all, benches);
criterion_main!(all);
