//! Imports point one way, as the code map in `docs/architecture.md` says. Test code may import anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The names from the crate's root down to a module or an item.
type ItemPath = Vec<String>;

/// An import between two modules with the same parent: `from`, or a module inside it, imports from `to`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Import {
    from: ItemPath,
    to: ItemPath,
}

/// Adds each module under `folder` with its code, less comments and tests.
fn read_modules(folder: &Path, parent: &ItemPath, modules: &mut BTreeMap<ItemPath, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = [parent.clone(), vec![name.into()]].concat();
        if name == "tests" || name == "main" {
            continue;
        }
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().map(str::trim).take_while(|line| *line != "mod tests {");
            let code = lines.filter(|line| !line.starts_with("//")).collect::<Vec<_>>().join("\n");
            modules.insert(if name == "mod" || name == "lib" { parent.clone() } else { module }, code);
        }
    }
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// Adds each path of the tree that `text` starts with, such as `a::{b, c::D}`, and gives the rest of the text.
fn read_tree<'a>(text: &'a str, prefix: &ItemPath, paths: &mut Vec<ItemPath>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = read_tree(rest, prefix, paths);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let (name, rest) = text.split_at(text.find(|symbol| !is_in_name(symbol)).unwrap_or(text.len()));
    let mut path = prefix.clone();
    match name {
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        _ => path.push(name.into()),
    }
    if let Some(rest) = rest.strip_prefix("::") {
        return read_tree(rest, &path, paths);
    }
    paths.push(path);
    rest
}

/// Lists the full paths that a module's code names: in `use`, or anywhere from `crate` or `super`.
fn paths_in(code: &str, module: &ItemPath) -> Vec<ItemPath> {
    let (mut paths, mut rest) = (Vec::new(), code);
    while let Some(start) = rest.find(is_in_name) {
        rest = &rest[start..];
        rest = match rest.strip_prefix("use ") {
            Some(tree) => read_tree(tree, module, &mut paths),
            None if rest.starts_with("crate::") || rest.starts_with("super::") => {
                read_tree(rest, module, &mut paths)
            }
            None => rest.trim_start_matches(is_in_name),
        };
    }
    paths
}

fn imports(modules: &BTreeMap<ItemPath, String>) -> BTreeSet<Import> {
    let paths: BTreeMap<_, _> =
        modules.iter().map(|(module, code)| (module, paths_in(code, module))).collect();
    let mut imports = BTreeSet::new();
    for (module, path) in
        paths.iter().flat_map(|(module, paths)| paths.iter().map(move |path| (module, path)))
    {
        let depth = module.iter().zip(path).take_while(|(a, b)| a == b).count();
        let (Some(from), Some(named)) = (module.get(..=depth), path.get(..=depth)) else { continue };
        // A name that the parent passes on is imported from where the parent got it.
        let passed_on = paths[&path[..depth].to_vec()].iter().filter(|source| source.last() == named.last());
        let sources = passed_on
            .filter(|source| source.starts_with(&path[..depth]))
            .filter_map(|source| source.get(..=depth));
        let to = [named].into_iter().chain(sources).find(|to| modules.contains_key(*to));
        imports.extend(to.filter(|&to| to != from).map(|to| Import { from: from.to_vec(), to: to.to_vec() }));
    }
    imports
}

/// Lists the imports that lie on a circle, or between two circles.
fn circles(mut imports: BTreeSet<Import>) -> Vec<String> {
    loop {
        let all = imports.clone();
        imports.retain(|Import { from, to }| {
            all.iter().any(|other| other.to == *from) && all.iter().any(|other| other.from == *to)
        });
        if imports.len() == all.len() {
            return imports
                .iter()
                .map(|Import { from, to }| format!("{} -> {}", from.join("::"), to.join("::")))
                .collect();
        }
    }
}

fn source() -> BTreeMap<ItemPath, String> {
    let mut modules = BTreeMap::new();
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &ItemPath::new(), &mut modules);
    modules
}

#[test]
fn a_module_imports_only_those_after_it_in_the_map() {
    let map =
        include_str!("../../docs/architecture.md").split("\n## ").find(|part| part.starts_with("Code map"));
    let first_column = map.unwrap().lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let names = first_column.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let order: Vec<ItemPath> =
        names.filter(|name| !name.ends_with('/')).map(|name| vec![name.into()]).collect();

    let modules = source();
    let top_level: BTreeSet<_> = modules.keys().filter(|module| module.len() == 1).collect();
    assert_eq!(order.iter().collect::<BTreeSet<_>>(), top_level, "the map must list every module");
    let place = |module: &ItemPath| order.iter().position(|listed| listed == module);
    let imports = imports(&modules);
    let upwards: Vec<_> = imports.iter().filter(|Import { from, to }| place(from) > place(to)).collect();
    assert!(
        imports.contains(&Import { from: vec!["api".into()], to: vec!["universe".into()] })
            && upwards.is_empty(),
        "{upwards:?}"
    );
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    assert_eq!(circles(imports(&source())), [""; 0]);
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let modules = [
        ("", "mod outer;"),
        ("outer", "pub use {c::Passed, d::Other};\npub struct Own;"),
        ("outer::a", "use super::{Own, b::{self, Thing as Named}};"),
        ("outer::b", "mod inner;"),
        ("outer::b::inner", "fn f() { super::super::Passed::new() }"),
        ("outer::c", "use crate::outer::a::g;\nuse super::Other;"),
        ("outer::d", "use super::Own;"),
    ];
    let names = |path: &str| path.split_terminator("::").map(String::from).collect();
    assert_eq!(
        circles(imports(&modules.map(|(path, code)| (names(path), code.into())).into())),
        ["outer::a -> outer::b", "outer::b -> outer::c", "outer::c -> outer::a"]
    );
}
