//! Nested structures.

use skewless::tree::{Key, Tree};
use skewless::{Error, ErrorKind};

use crate::assert_fails;

fn map<T, K: Into<Key>>(entries: impl IntoIterator<Item = (K, Tree<T>)>) -> Tree<T> {
    Tree::from_entries(entries).unwrap()
}

fn sample<T>([a, b, c]: [T; 3]) -> Tree<T> {
    map([("z", Tree::Leaf(a)), ("none", Tree::Empty), ("a", Tree::List(vec![Tree::tuple([b, c]), Tree::list([])]))])
}

#[test]
fn mapping_keeps_order_empty_leaves_and_empty_containers() {
    assert_eq!(sample([1, 2, 3]).map(|n| n.to_string()), sample(["1", "2", "3"].map(String::from)));
    assert_eq!(sample([1, 2, 3]).leaves(), [&1, &2, &3]);
    assert_eq!(sample([1, 2, 3]).paths("x"), [r#"x["z"]"#, r#"x["a"][0][0]"#, r#"x["a"][0][1]"#]);
}

#[test]
fn unflatten_undoes_flatten() {
    let tree = sample([1, 2, 3]);
    assert_eq!(tree.unflatten(['a', 'b', 'c']).unwrap(), sample(['a', 'b', 'c']));
    assert_fails(tree.unflatten([1, 2]), ErrorKind::Mismatch, &["2 values for 3 leaves"]);
    assert_fails(tree.unflatten([1, 2, 3, 4]), ErrorKind::Mismatch, &["4 values for 3 leaves"]);
}

#[test]
fn children_are_found_by_key_and_index() {
    let tree = sample([1, 2, 3]);
    assert_eq!(tree.get("a").and_then(|a| a.get(0)?.get(1)?.as_leaf()), Some(&3));
    assert_eq!([tree.get("b"), tree.get(0), tree.get("a").unwrap().get(-1)], [None; 3]);
}

#[test]
fn an_error_names_the_path_before_its_own_location() {
    let fail = |n| if n == 3 { Err(Error::new(ErrorKind::Limit, "no").at("row 5").with_help("retry")) } else { Ok(n) };
    let error = sample([1, 2, 3]).try_map("y", fail).unwrap_err();
    assert_eq!(error.to_string(), "y[\"a\"][0][1]: row 5: no\n  help: retry");
}

#[test]
fn structures_ignore_key_order_and_leaf_values() {
    let ours = map([("a", Tree::Leaf(1)), ("b", Tree::Empty)]);
    ours.check_structure("w", &map([("b", Tree::Leaf("x")), ("a", Tree::Leaf("y"))])).unwrap();
}

#[test]
fn a_difference_in_structure_is_located() {
    let ours = map([("a", Tree::list([1, 2]))]);
    for (theirs, message) in [
        (map([("a", Tree::tuple([1, 2]))]), r#"w["a"]: found a list of 2, expected a tuple of 2"#),
        (map([("a", Tree::list([1]))]), r#"w["a"]: found a list of 2, expected a list of 1"#),
        (map([("a", Tree::List(vec![Tree::Empty, Tree::list([])]))]), r#"w["a"][1]: found a leaf, expected a list"#),
        (map([("b", Tree::Empty)]), r#"w: found a map with the keys ["a"], expected a map with the keys ["b"]"#),
        (Tree::Leaf(1), "expected a leaf"),
    ] {
        assert_fails(ours.check_structure("w", &theirs), ErrorKind::Mismatch, &[message]);
    }
}

fn shout(tree: Tree<&'static str>) -> skewless::Result<Tree<&'static str>> {
    let leaf = |node: &Tree<&str>| Ok((node.as_leaf() == Some(&"foo")).then_some(Tree::Leaf("FOO")));
    tree.convert("x", leaf, |key| Ok((*key == "foo".into()).then(|| "FOO".into())))
}

#[test]
fn conversion_reaches_every_leaf_and_the_parts_of_keys() {
    let tree = |word: &'static str| {
        let inner = map([("e", Tree::Leaf(word)), ("f", Tree::tuple(["other", word]))]);
        let value = map([("c", Tree::Leaf(word)), ("d", Tree::List(vec![Tree::Leaf(word), inner]))]);
        map([("a", map([(Key::Tuple(vec!["b".into(), word.into()]), value)]))])
    };
    assert_eq!(shout(tree("foo")).unwrap(), tree("FOO"));
}

#[test]
fn the_outermost_match_wins() {
    let count = |node: &Tree<usize>| Ok(matches!(node, Tree::List(_)).then(|| Tree::list([node.leaves().len()])));
    let tree = Tree::Tuple(vec![Tree::List(vec![Tree::list([7, 8]), Tree::Leaf(9)])]);
    assert_eq!(tree.convert("x", count, |_| Ok(None)).unwrap(), Tree::Tuple(vec![Tree::list([3])]));
}

#[test]
fn keys_never_collide_in_silence() {
    let tree = Tree::List(vec![map([("foo", Tree::Empty), ("FOO", Tree::Empty)])]);
    assert_fails(shout(tree), ErrorKind::InvalidValue, &["x[0]: ", "\"FOO\""]);
    assert_fails(Tree::from_entries([(1, Tree::Leaf(0)), (1, Tree::Empty)]), ErrorKind::InvalidValue, &["key 1"]);
}
