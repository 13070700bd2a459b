use versions::*;

#[test]
fn parses_three_numbers() {
    assert_eq!(parse("1.20.3"), Some(Version(1, 20, 3)));
}

#[test]
fn parses_a_tag() {
    assert_eq!(parse("v2.0.1").expect("a tag is a version"), Version(2, 0, 1));
}

#[test]
fn refuses_other_lengths() {
    assert_eq!((parse("1.2"), parse("1.2.3.4")), (None, None));
}

#[test]
fn a_new_minor_resets_the_patch() {
    assert_eq!(next_minor(Version(1, 4, 7)), Version(1, 5, 0));
}

#[test]
fn a_version_suits_itself() {
    assert!(is_compatible(Version(1, 2, 3), Version(1, 2, 3)));
}

#[test]
fn minors_before_one_differ() {
    assert!(!is_compatible(Version(0, 2, 0), Version(0, 3, 0)));
}
