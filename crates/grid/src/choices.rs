/// Every way to choose `count` of the items, each in the items' order. O(`count`) for each of the
/// C(n, `count`) ways.
///
/// ```
/// let pairs: Vec<String> = grid::choices(&['a', 'b', 'c'], 2).map(String::from_iter).collect();
/// assert_eq!(pairs, ["ab", "ac", "bc"]);
/// ```
pub fn choices<T: Clone>(items: &[T], count: usize) -> impl Iterator<Item = Vec<T>> + '_ {
    let first = (count <= items.len()).then(|| (0..count).collect::<Vec<usize>>());
    // Like an odometer: the last index that has room moves on, and those after it close up behind.
    let next = move |indices: &Vec<usize>| {
        let moved = (0..count).rfind(|&nth| indices[nth] < items.len() - count + nth)?;
        Some(indices[..moved].iter().copied().chain(indices[moved] + 1..).take(count).collect())
    };
    std::iter::successors(first, next)
        .map(move |indices| indices.iter().map(|&i| items[i].clone()).collect())
}
