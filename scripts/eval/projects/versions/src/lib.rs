#[derive(Debug, PartialEq, PartialOrd, Clone, Copy)]
pub struct Version(pub u32, pub u32, pub u32);

pub fn parse(text: &str) -> Option<Version> {
    let digits = text.trim_start_matches('v');
    let mut parts = digits.split('.').map(|part| part.parse().ok());
    let version = Version(parts.next()??, parts.next()??, parts.next()??);
    parts.next().is_none().then_some(version)
}

pub fn next_minor(version: Version) -> Version {
    let minor = version.1 + 1;
    Version(version.0, minor, 0)
}

pub fn is_compatible(wanted: Version, found: Version) -> bool {
    let same_line = wanted.0 == found.0 && (wanted.0 > 0 || wanted.1 == found.1);
    same_line && found >= wanted
}
