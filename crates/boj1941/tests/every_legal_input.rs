//! The solver against a table of all 2^25 boards, built from the reference's groups.

#[allow(dead_code)]
#[path = "../kit/correct.rs"]
mod reference;

/// Summed over the subsets of a group's `S` seats, these weights give 1 from four seats on:
/// 1, 5 - 4, 15 - 24 + 10, 35 - 84 + 70 - 20.
const WEIGHT_BY_SIZE: [i32; 8] = [0, 0, 0, 0, 1, -4, 10, -20];

#[test]
#[ignore = "33,554,432 boards: run in release"]
fn every_legal_input() {
    let mut table = vec![0i32; 1 << 25];
    for group in reference::groups(&[true; 25]) {
        for choice in 0..128u8 {
            let subset: usize =
                (0..7).filter(|n| choice >> n & 1 == 1).map(|n| 1 << group[n]).sum();
            table[subset] += WEIGHT_BY_SIZE[choice.count_ones() as usize];
        }
    }
    for seat in 0..25 {
        for block in table.chunks_mut(2 << seat) {
            let (without, with) = block.split_at_mut(1 << seat);
            with.iter_mut().zip(without).for_each(|(sum, part)| *sum += *part);
        }
    }

    let answers = || table.iter().map(|&answer| i64::from(answer));
    assert_eq!(answers().sum::<i64>(), 59_492_007_936);
    assert_eq!(answers().map(|answer| answer * answer).sum::<i64>(), 132_023_106_011_136);
    assert_eq!(answers().filter(|&answer| answer == 0).count(), 17_107);
    for (seats, answer) in (0..).map(grid::CellSet::from_bits).zip(answers()) {
        assert_eq!(boj1941::Class::new(seats).count_groups() as i64, answer, "S on {seats:?}");
    }
}
