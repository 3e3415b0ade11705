//! Each link in the README and the manual leads to a file, and to a heading if it names one.

use crate::markdown::{anchor, links, prose};
use crate::support::files;
use std::path::Path;

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, section) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    if !target.exists() {
        return false;
    }
    section.is_empty() || prose(&target).iter().any(|line| anchor(line).as_deref() == Some(section))
}

#[test]
fn every_link_of_the_manual_leads_somewhere() {
    let mut broken = Vec::new();
    for page in files("docs", "md").into_iter().chain(files(".", "md")) {
        let text = prose(&page).join("\n");
        for link in links(&text).filter(|link| !link.contains("://")) {
            if !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page_of_the_manual() {
    let readme = include_str!("../../README.md");
    for page in files("docs", "md") {
        let target = format!("docs/{}", page.file_name().unwrap().display());
        assert!(links(readme).any(|link| link == target), "the README lacks {target}");
    }
}
