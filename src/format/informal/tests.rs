//! Tests of reading grids, lists of pairs and boards in source code.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cells::{Cells, Rect};
use crate::format::tests::{GLIDER, holds, load, refusal};
use crate::format::{InputFormat, Loaded, ReadOptions, read_as};
use crate::rule::{Rule, RuleSources};

/// Whether the loaded cells have this shape, wherever they lie.
fn is_shaped(loaded: &Loaded, cells: impl IntoIterator<Item = (i64, i64)>) -> bool {
    loaded.document.moment.cells.centred().is_same_as(&Cells::from_coordinates(cells).centred())
}

fn with(text: &str, from: Option<InputFormat>, live: Option<&str>) -> Loaded {
    read_as(text.as_bytes(), ReadOptions { from, live, ..ReadOptions::default() })
        .unwrap_or_else(|e| panic!("{text}: {e}"))
}

#[test]
fn plain_boards_need_no_note() {
    for text in [
        "010\n001\n111",
        "0 1 0\n0 0 1\n1 1 1\n",
        ",,\n0,1,0\n0,0,1\n1,1,1",
        "0;1;0;\r\r\n0;0;1;\r\r\n1;1;1;\r\r\n;;;\r\r\n",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "FALSE\tTRUE\tFALSE\nfalse\tfalse\tTrue\nTRUE\tTRUE\tTRUE",
        "0.000e+00 1.000e+00 0.000e+00\n0.000e+00 0.000e+00 1.000e+00\n1.000e+00 1.000e+00 1.000e+00",
        "0E+00,1E+00,0\n0,0,1\n1,1,1",
        "[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]",
        "! Live: . is not\n.O.\n..O\nOOO",
        "##########\n// glider\n.*.\n..*\n***\n# the end",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "row;col;alive\n0;0;0\n0;1;1\n1;2;1\n2;0;1\n2;1;1\n2;2;1",
        "# row, col\n0 1\n1 2\n2 0\n2 1\n2 2",
        "# 0 = alive, 1 = dead\n1 0 1\n1 1 0\n0 0 0",
        "! Key: alive: 0, dead: 1\n101\n110\n000",
        "A = [0 1 0; 0 0 1;\n 1 1 1];",
        "board = np.array([[0., 1., 0.],  # top\n [0., 0., 1.],\n [1., 1., 1.]])",
        "int dirs[][] = {{-1,0},{1,0}};\nint b[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "[[False True False]\n [False False True]\n [True True True]]",
        "{\"size\": [[3, 3]], \"rows\": [\".O.\", \"..O\", \"OOO\"]}",
        "{\"deadCells\": [[0,0],[2,0]], \"liveCells\": [[1,0],[2,1],[0,2],[1,2],[2,2]]}",
        "[{\"y\":0,\"x\":1},{\"x\":2,\"y\":1},{\"x\":0,\"y\":2},{\"x\":1,\"y\":2},{\"x\":2,\"y\":2}]",
        "{\"on\": \"O\", \"price\": \"$5\", \"data\": \"x = 3, y = 3\\nbo$2bo$3o!\"}",
        "{\"board\": \".O.\\n..O\\nOOO\"}",
        "\"bo$2bo$3o!\"",
        "Code: Select all\nbo$2bo$3o!",
        "CODE: SELECT ALLx = 3, y = 3, r = b3/s23\nbo$2bo$3o!",
        "Found this one today!\nbo$2bo$\n3o!\nEnjoy",
        "# 0 is a live cell and 1 is dead\n101\n110\n000",
        "Live cells (row, column):\n(0,1)\n(1,2)\n(2,0)\n(2,1)\n(2,2)",
        "0,1,0\n\n0,0,1\n1,1,1",
        "# A glider\n#\n.*.\n..*\n***",
        "! dblife\n.O\n2.O\n3O",
    ] {
        let loaded = load(text);
        assert!(holds(&loaded, GLIDER), "{text}");
        assert_eq!([loaded.notes, loaded.warnings], [[""; 0]; 2], "{text}");
    }
}

#[test]
fn a_judgement_is_noted() {
    for (text, note) in [
        ("-x-\n--x\nxxx", "'x' is read as live and '-' as dead"),
        ("bob\nbbo\nooo\n! Enjoy", "'o' is read as live and 'b' as dead"),
        (".0.\n..0\n000", "'0' is read as live and '.' as dead"),
        ("⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛", "'⬛' is read as live"),
        ("0,255,0\n0,0,255\n255,255,255", "'255' is read as live"),
        ("-1 1 -1\n-1 -1 1\n1 1 1", "'-1' as dead"),
        (" O\n  O\nOOO", "'O' is read as live and a blank as dead"),
        (",x,\n,,x\nx,x,x", "a blank as dead"),
        ("\tx\t\n\t\tx\nx\tx\tx", "a blank as dead"),
        ("  #\n    #\n# # #", "with a space between cells"),
        ("3 3\n010\n001\n111", "taken for a size"),
        ("10\n3\n0100000000\n0010000000\n1110000000", "skipped 2 lines"),
        (".O.\n..*\nOXO", "every symbol but '.'"),
        ("3x3\n,x,\n,,x\nx,x,x", "taken for a size"),
        (",x,y\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2", "row numbers"),
        (" 0\n  0\n000", "'0' is read as live and a blank as dead"),
        ("3 3\n010\n\n001\n\n111", "taken for a size"),
        ("11\n10\n #\n  #\n###", "skipped 2 lines"),
        ("0 1 0\n0 0 1\n1 1 1\n100", "line 4"),
        ("Generation 1:\n3x3\n.*.\n..*\n***", "Generation 1"),
        ("Glider\n======\n.*.\n..*\n***", "Glider"),
        ("My board,,\n,,\n0,1,0\n0,0,1\n1,1,1", "My board"),
        ("A,B,C\n0,1,0\n0,0,1\n1,1,1", "A,B,C"),
        ("0,1,2\n0,1,0\n0,0,1\n1,1,1", "0,1,2"),
        (",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1", "row numbers"),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1", "row numbers"),
        ("(1, 0) (2, 1)\n(0, 2); (1, 2); (2, 2)", "each pair"),
        ("1.000e+00 0.000e+00\n2.000e+00 1.000e+00\n0.0 2.0\n1 2\n2 2", "each pair"),
        ("Glider (R. Guy), 1970\n# c/4 ship, 5\n1,0\n2,1\n0,2\n1,2\n2,2", "R. Guy"),
        ("Cells: 5\n1 0\n2 1\n0 2\n1 2\n2 2", "Cells: 5"),
        (",0,1\n0,1,0\n1,2,1\n2,0,2\n3,1,2\n4,2,2", "each pair"),
        ("x,y,age\n1,0,3\n2,1,1\n0,2,0\n1,2,1\n2,2,1", "\"age\" is ignored"),
        ("# my glider (B36/S23)\n010\n001\n111", "mentions B36/S23"),
        ("cells:\n  - [1, 0]\n  - [2, 1]\n  - [0, 2]\n  - [1, 2]\n  - [2, 2]", "each pair"),
        ("1,0 2,1 0,2 1,2 2,2", "each pair"),
        ("20 20\n5\n1 0\n2 1\n0 2\n1 2\n2 2", "skipped 2 lines"),
        ("glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]", "each pair"),
    ] {
        let loaded = load(text);
        assert!(is_shaped(&loaded, GLIDER), "{text}");
        assert!(loaded.notes.iter().any(|said| said.contains(note)), "{text}: {:?}", loaded.notes);
        assert_eq!(loaded.warnings, [""; 0], "{text}");
    }
}

#[test]
fn what_could_be_read_two_ways_is_refused_until_it_is_settled() {
    for text in ["*#*\n**#\n###", "O#O\nOO#\n###", "2 # 2\n2 2 #\n# # #"] {
        assert!(refusal(text).contains("--live SYMBOL"), "{text}");
        assert!(holds(&with(text, None, Some("#")), GLIDER), "{text}");
        assert!(holds(&load(format!("Live: #\n{text}")), GLIDER), "{text}");
    }
    assert!(refusal("[[\"O\",\"X\"],[\"X\",\"X\"]]").contains("'O' and 'X'"));
    assert!(holds(&with("101\n110\n000", None, Some("0")), GLIDER));
    assert!(holds(&with("EPÄTOSI;TOSI\nTOSI;EPÄTOSI", None, Some("tosi")), [(1, 0), (0, 1)]));
    assert!(holds(&with("*O.\n..O\nOOO", None, Some("O")), GLIDER));
    let absent = read_as(b"010\n111", ReadOptions { live: Some("x"), ..ReadOptions::default() });
    assert!(absent.err().unwrap().to_string().contains("has no 'x': it holds '0' and '1'"));

    for text in ["0 0\n1 0\n1 1", "{\"cells\": [[0,0],[1,0],[1,1]]}"] {
        assert!(refusal(text).contains("--from pairs or --from grid"), "{text}");
        assert!(holds(&with(text, Some(InputFormat::Pairs), None), [(0, 0), (1, 0), (1, 1)]), "{text}");
        assert!(holds(&with(text, Some(InputFormat::Grid), None), [(0, 1), (0, 2), (1, 2)]), "{text}");
    }
    assert!(holds(&load("1,1\n1,1"), [(0, 0), (1, 0), (0, 1), (1, 1)]), "no list names a cell twice");
    let matrix = load("[[1,1],[0,1]]");
    assert!(holds(&matrix, [(0, 0), (1, 0), (1, 1)]) && matrix.notes[0].contains("not as x, y pairs"));
    assert!(holds(
        &with("60 60\n1 0\n2 1\n0 2", Some(InputFormat::Pairs), None),
        [(60, 60), (1, 0), (2, 1), (0, 2)]
    ));
}

#[test]
fn damage_is_never_skipped_as_a_heading() {
    for (text, message) in [
        ("0,2,0\n0,0,1\n1,1,1", "line 1: unexpected '2'"),
        ("0 1 0\n0 0 1\n1 l 1", "line 3: unexpected 'l'"),
        ("#DIV/0!,1,0\n0,0,1\n1,1,1", "line 1: unexpected '#DIV/0!'"),
        ("0,1,0\n#N/A,0,1\n1,1,1\n0,1,1", "line 2: unexpected '#N/A'"),
        ("0 1 0\n0 0 1\nNaN 1 1", "line 3: unexpected 'NaN'"),
        ("0,1,0,,rule\n0,0,1,,B36/S23\n1,1,1,,\n0,0,0,,", "line 1: unexpected 'rule'"),
        ("gen,x,y\n0,2,1\n0,3,1\n1,3,0\n1,3,1", "line 2: the field \"gen\" may say"),
        ("NaN,0\n2,1\n0,2\n1,2", "line 1: a cell needs two whole numbers"),
        (",0\n2,1\n0,2\n1,2", "line 1: a cell needs two whole numbers"),
        ("1,0\n2,1\n#N/A,2\n1,2", "line 3: a cell needs two whole numbers"),
        ("1 0\n2 1\nn/a 2\n1 2\n2 2\n3 3", "line 3: a cell needs two whole numbers"),
        ("{\"cells\": [[1,0],\n[null,1],[0,2]]}", "line 2: a cell needs two whole numbers"),
        ("..0\n.O.\nOOO", "line 1: unexpected '0'"),
        (".O.\n???\nOOO\n.O.", "line 2: unexpected '?'"),
        ("#.#.\n.#.#\n#.?#", "line 3: unexpected '?'"),
        (".O.\n. OO\nOOO", "line 2: a space stands for a cell"),
        (" .O\n..O\nOOO", "line 1: a space stands for a cell"),
        ("1 0\n2 1\n0 2\n1 2.5\n2 2", "line 4: a cell needs two whole numbers"),
        ("1 0\n2 1\n0 2\n1\n2 2", "line 4: a cell needs two whole numbers"),
        ("1 0\n2 1\n0 99999999999999999999", "line 3: the coordinate"),
        ("[[0,1,0],\n[0,0,1],\n[1,1,1],\n[0,", "line 4: found no literal matrix"),
        ("[[0,1,0],\n[0,2,1]]", "line 2: unexpected '2'"),
        ("{\"a\": 1,\n\"rle\": \"bo$2bo$3\"}", "line 2: the data ends in a count"),
        ("3k2h@!\n.O\n..?", "line 3: unexpected '?'"),
    ] {
        assert!(refusal(text).contains(message), "{text}: {}", refusal(text));
    }
}

#[test]
fn what_nothing_confirms_is_refused_with_the_option_that_reads_every_cell() {
    for (text, cause, cells) in [
        ("60 60\n1 0\n2 1\n0 2", "line 1: this pair could be a cell or the size", 4u8),
        ("3 3\n1 0\n2 1\n0 2", "line 1: this pair could be a cell or the size", 4),
        ("1 0\n2 1\n0 2\n-1 -1", "line 4: this pair could be a cell or an end mark", 4),
        ("11 10\n12 11\n10 12\n0 0", "line 4: this pair could be a cell or an end mark", 4),
        ("x,y,dead\n0,0,1\n1,0,0", "the field \"dead\" may say", 2),
        ("0100\n001\n1110", "line 2: this row has fewer cells", 5),
        ("-x--\n--x-\nxx", "line 3: this row has fewer cells", 4),
        ("5 3\n.*.\n..*\n***", "line 4: there are fewer rows than the size gives", 5),
        ("010\n001\n111\n\n000\n111\n000", "line 4: another board may begin here", 8),
        ("# One\n**\n**\n\n# Two\n.*.\n***", "line 4: another board may begin here", 8),
        ("#######\n# Glider\n.#.\n..#\n###", "line 1: this could be a row or part of a comment", 12),
        ("  ██\n    ██\n██████", "one character wide or two", 10),
        ("* * *", "one character wide or two", 3),
        ("0\n1\n1\n0", "a single column", 2),
    ] {
        let message = refusal(text);
        let from = if message.contains("--from pairs") { InputFormat::Pairs } else { InputFormat::Grid };
        assert!(message.contains(cause) && message.contains("--from"), "{text}: {message}");
        assert_eq!(with(text, Some(from), None).document.moment.population(), cells.into(), "{text}");
    }
    for (text, cause) in [
        ("0 0 1 0\n1 0 0 1\n2 1 1 1", "line 3: unexpected '2'"),
        ("5 3\n0 1 0\n0 0 1\n1 1 1", "line 1: this is neither a whole row nor the size"),
        ("0 1 0\n0 0 1\n1 1", "line 3: this row has fewer cells"),
        ("0,1,0\n0,0,1\nmore\n1,1,1", "line 3: this line interrupts the rows"),
        ("3 3\n0 1 0\n0 1 0\n0 1 0\n0 0", "line 5: this row has fewer cells"),
        ("#####\n#.*.#\n#.*.#\n#####", "not a pattern"),
        ("+---+\n|.#.|\n|..#|\n|###|\n+---+", "line 2: a border is drawn"),
        ("┌───┐\n│ # │\n│  #│\n│###│\n└───┘", "line 2: a border is drawn"),
        ("1,0\n(4),7\n2,2\n3,3", "a cell needs two whole numbers"),
        ("about 1,0\n2,1\n0,2\n1,2", "line 1: a cell needs two whole numbers"),
        ("b = [[0,0,0],[0,0,0]]\nb[1][0] = 1", "line 1: the code fills this board later"),
        ("#N Gun\n#C The first kno", "only comments"),
        ("2\n7 7\n8 8\n9 9", "line 1: this is neither a cell"),
        ("1 0\n2 1\nmore\n0 2", "line 3: a cell needs two whole numbers"),
        ("{\"grid\": [[0,1,0],[0,0,1],[1,1,1]],\n\"ru", "line 2: a bracket is not closed"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
    }
}

#[test]
fn the_one_row_that_is_longer_than_the_others_is_blamed() {
    for (text, line) in [
        ("0,1,0\n0,0,1\n1,1,1,0", 3),
        ("0 1 0\n0 0 1 0\n1 1 1", 2),
        ("0,1,0,0\n0,0,1\n1,1,1", 1),
        ("My board\n0,1,0,0,0\n0,0,1,0,0\n1,1,1,0,0,0", 4),
        ("010\n001\n1110", 3),
    ] {
        let message = refusal(text);
        assert!(message.starts_with(&format!("line {line}: this row has more cells")), "{text}: {message}");
        assert!(holds(&with(text, Some(InputFormat::Grid), None), GLIDER), "{text}");
    }
}

#[test]
fn a_grid_keeps_its_frame() {
    let frame = |text: &str| {
        let document = load(text).document;
        let (Rect { width, height, .. }, (x, y)) = (document.frame.unwrap(), document.moment.cells.corner());
        format!("{width}x{height} with a cell at {x},{y}")
    };
    for text in [
        "0 0 0 0\n0 0 0 0\n0 1 0 0",
        "....\n\n.O",
        "  ----\n  ----\n  -x--",
        "Title,,,,\n,0,0,0,0,\n,0,0,0,0,\n,0,1,0,0,\n,,,,",
        "[[0,0,0,0],[0,0,0,0],[0,1,0,0]]",
        "4x3\n\n\n *",
        "4 3\n1\nx y\n1 2",
        "P1 4 3 0000 0000 0100",
    ] {
        assert_eq!(frame(text), "4x3 with a cell at 1,2", "{text}");
    }
    assert_eq!(frame(",,\n,x,\n,x,\n,x,\n,,"), "3x5 with a cell at 1,1");
    assert_eq!(frame("5 3\n   \n  #\n#  \n# #\n  #"), "3x5 with a cell at 0,1");
    assert_eq!(frame(",,,\n,x,x,\n,x,x,\n,,,"), "4x4 with a cell at 1,1");
}

#[test]
fn numbers_are_states_only_in_a_rule_that_has_them() {
    let states = |loaded: Loaded| Vec::from_iter(loaded.document.moment.cells.state_counts().into_keys());
    for text in ["Rule: /2/3\n0,1,2\n2,2,1", "{\"rule\": \"/2/3\", \"grid\": [[0,1,2],[2,2,1]]}"] {
        assert_eq!(states(load(text)), [1, 2], "{text}");
    }
    assert_eq!(states(load("Rule: /2/3\n0,255,0\n255,0,0")), [1]);
    assert!(refusal("0,0,1\n0,1,1\n2,2,1").contains("give their rule with --rule"));
    assert!(refusal("Rule: /2/3\n0,0,1\n0,1,1\n2,3,1").contains("line 4: unexpected '3'"));
}

#[test]
fn a_rule_with_too_few_states_is_not_asked_for_again() {
    let rules = RuleSources { chosen: Some("/2/3".parse().unwrap()), ..RuleSources::NONE };
    for text in ["0,1,2,3\n3,2,1,0\n1,1,2,3", "0,0,1\n0,1,1\n2,3,1", "0,3,0\n3,0,3\n1,2,0"] {
        let chosen = read_as(text.as_bytes(), ReadOptions { rules: &rules, ..ReadOptions::default() });
        for message in [chosen.err().unwrap().for_shell(), refusal(format!("Rule: /2/3\n{text}"))] {
            assert!(message.ends_with("they need a rule with more than 3"), "{text}: {message}");
        }
    }
}

#[test]
fn an_unclear_rule_is_refused_unless_one_is_chosen() {
    let rules = RuleSources { chosen: Some(Rule::LIFE), ..RuleSources::NONE };
    for (text, cause) in [
        ("! Rule: Foo\nOOO", "line 1: rule Foo is"),
        ("#C Rule: born with three\nx = 3, y = 1\n3o!", "line 1: rule born with three is"),
        ("[M2]\n#C Rule: Foo\n***$", "line 2: rule Foo is"),
        ("# Seeds\nOOO", "line 1: \"Seeds\" could be a title or the rule"),
        ("!Rule: 36/23\nOOO", "could mean B36/S23 or B23/S36"),
        ("{\"rule\": \"3/23\", \"rle\": \"3o!\"}", "could mean B3/S23 or B23/S3"),
        ("{\"rule\": \"357/1358\", \"rle\": \"3o!\"}", "could mean B357/S1358 or B1358/S357"),
        ("{\"rule\": [3, 23], \"rle\": \"3o!\"}", "the rule is neither a string"),
        ("{\"rule\": 110, \"rle\": \"3o!\"}", "the rule is neither a string"),
    ] {
        assert!(refusal(text).contains(cause), "{text}: {}", refusal(text));
        assert!(
            read_as(text.as_bytes(), ReadOptions { rules: &rules, ..ReadOptions::default() }).is_ok(),
            "{text}"
        );
    }
    for (text, rule) in [
        ("!Rule: 1358/357\nOOO", "B357/S1358"),
        ("{\"rule\": \"23/3\", \"rle\": \"3o!\"}", "B3/S23"),
        ("! Conway\n! Rule: Seeds\nOOO", "B2/S"),
        ("# 2x2\nOO\nOO", "B3/S23"),
        ("% Day & Night\nOOO", "B3678/S34678"),
        ("[{\"rle\": \"3o!\"}, {\"rle\": \"o!\"}, {\"rle\": \"2o!\", \"rule\": \"Seeds\"}]", "B3/S23"),
    ] {
        assert_eq!(load(text).document.moment.rule.to_string(), rule, "{text}");
    }
}

#[test]
fn prose_and_code_are_not_boards() {
    for text in [
        "Shopping\n--------\n* tea\n* bread\n\n***\n\nThat is all.",
        "Dear Bob,\nsee you soon\nxx",
        "boo\n",
        "bob and bo\nA $5 note",
        "Wait\n...\nand see",
        "/*\n *\n * A comment.\n *\n */\nint main() {\n  return 0\n}\nend",
        "name,age\nAnn,31\nBob,45",
        "1,2,3\n4,5,6\n7,8,9",
        "3 4",
        "x: 1, y: 0\nx: 2, y: 1\nx: 0, y: 2",
        "{\"x\": [2,3,1,2,3], \"y\": [1,2,3,3,3]}",
        "function count(x, y) {\n  for (const [dx, dy] of [[-1, 0], [1, 0], [0, 2]]) \
         total += at(x + dx, y + dy);\n  return total;\n}",
        "f({ length, 8}: ()v));",
        "a = { b: };",
        "{\"name\": \"app\", \"version\": \"1.0\", \"files\": [\"a\", \"b\"]}",
        "<!doctype html>\n<pre>\n.O.\n..O\n</pre><script>a = [[0,1,0],[1,1,1]]</script>",
    ] {
        let message = refusal(text);
        assert!(
            message.contains("not a pattern") || message.contains("no literal matrix"),
            "{text}: {message}"
        );
        assert!(message.len() < 110, "{message}");
    }
}

#[test]
fn a_stated_rule_is_never_dropped() {
    let rows = "[[0,1,0],[0,0,1],[1,1,1]]";
    let headed = [
        "!Rule: B36/S23",
        "# rule = HighLife",
        "#R 23/36",
        "#R HighLife",
        "3x3 23/36",
        "rule,B36/S23",
        "B36/S23",
        "// HighLife",
        "# HighLife (Nathan Thompson)",
        "! HighLife rules",
        "# birth: 3, 6\n# survival: 2, 3",
    ];
    let bodies = [".O.\n..O\nOOO", "1 0\n2 1\n0 2\n1 2\n2 2", "bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!", rows];
    let others = [
        format!("{{\"cells\": {rows}, \"Rule\": \"B36\\/S23\"}}"),
        format!(
            "{{\"config\": {{\"rules\": {{\"birth\": [3, 6], \"survival\": [2, 3]}}}}, \"grid\": {rows}}}"
        ),
        format!("[{{\"grid\": {rows}, \"rule\": \"HighLife\"}}, {{\"rule\": \"Seeds\", \"grid\": {rows}}}]"),
        format!("{{\"regel\": \"B36/S23\", \"grid\": {rows}}}"),
        "{\"rule\": \"B36/S23\", \"rle\": \"bo$2bo$3o!\"}".into(),
        "Rule: B36 / S23 (HighLife)\n```\n.O.\n..O\nOOO\n```".into(),
        "!Rule: B36/S23\nxq4_456".into(),
        "#Life 1.06\n#Rule B36/S23\n1 0\n2 1\n0 2\n1 2\n2 2".into(),
    ];
    for text in headed.iter().flat_map(|head| bodies.map(|body| format!("{head}\n{body}"))).chain(others) {
        let loaded = load(&text);
        assert!(holds(&loaded, GLIDER), "{text}");
        assert_eq!(loaded.document.moment.rule.to_string(), "B36/S23", "{text}");
    }
    assert_eq!(load("!Rule: Life:T30,20\nOOO").document.moment.topology, "T30,20".parse().unwrap());
    assert!(refusal("!Rule: Nonsense\nOOO").contains("line 1: rule Nonsense is"));
    assert!(refusal(format!("{{\"grid\": {rows},\n\"rule\": \"B9/S\"}}")).contains("line 2: "));
    for talk in ["!Also works in B36/S23", "! 12/25", "!Name: a\nOOO\n!Name: b\n!Rule: Seeds"] {
        assert_eq!(load(format!("{talk}\nOOO")).document.moment.rule.to_string(), "B3/S23", "{talk}");
    }
}

#[test]
fn a_second_pattern_draws_a_warning() {
    for (text, line) in [
        ("x = 3, y = 3\nbo$2bo$3o!\n#N b\nx = 1, y = 1, rule = Nonsense\no!", 4),
        ("bo$2bo$3o!\nand this:\n2o$2o!", 3),
        ("bo$2bo$3o! 2o$2o!", 1),
        ("bo$2bo$3o!\nx = 2, y = 2\n2o$2o!", 2),
        ("[code]bo$2bo$3o![/code] or\n[code]3o![/code]", 2),
        ("!Name: a\n.O.\n..O\nOOO\n!Name: b\nOO\nOO", 5),
        ("Glider\n.O.\n..O\nOOO\n\nBlinker\n...\nOOO", 6),
        ("#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n#Life 1.06\n5 5\n5 6\n5 7", 7),
        ("3 3\n010\n001\n111\nNext\n000\n111\n000", 5),
        ("Glider\n1 0\n2 1\n0 2\n1 2\n2 2\nBlinker\n5 5\n5 6\n5 7", 7),
        ("#MCell\n#L .A$2.A$3A\n#MCell\n#L 3A", 3),
        ("{\"a\": [[0,1,0],[0,0,1],[1,1,1]],\n\"b\": [[1,1,1]]}", 2),
        ("[\"bo$2bo$3o!\",\n\"2o$2o!\"]", 2),
    ] {
        let loaded = load(text);
        assert!(holds(&loaded, GLIDER), "{text}");
        let expected = format!("only one pattern is read; the one at line {line} is left out");
        assert!(matches!(&loaded.warnings[..], [only] if only.starts_with(&expected)), "{text}");
    }
    assert!(load("bo$2bo$3o!\nFound in 1970.\n...\n*\nBob").warnings.is_empty());
}

#[test]
fn names_and_words_are_kept() {
    let entry = load(":glider: (c/4) The smallest\n   {spaceship}.\n\t.O.\n\t..O\n\tOOO").document;
    assert_eq!(
        (entry.name.unwrap(), entry.comments),
        ("glider".into(), vec!["(c/4) The smallest".into(), "{spaceship}.".to_owned()])
    );
    let object = load("{\"name\": \"Caf\\u00e9\", \"author\": {\"name\": \"A\"}, \"rle\": \"3o!\"}").document;
    assert_eq!(object.name.unwrap(), "Café");
    assert!(holds(&load("3k2h@!\n.O\n\nO"), [(-1, -3), (-2, -1)]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_spelling_of_a_grid_gives_its_cells(
        rows in (3usize..12)
            .prop_flat_map(|width| prop::collection::vec(prop::collection::vec(any::<bool>(), width), 3..12)),
        symbols in prop::sample::select(
            &[["0", "1"], [".", "#"], ["-", "x"], ["_", "@"], ["b", "o"], ["·", "■"], ["0", "*"]][..]
        ),
        separator in prop::sample::select(&["", " ", "\t", ",", ", ", ";"][..]),
        heading in prop::sample::select(&["", "SIZE\n", "My board\n", "# Mine\n\n", "Title\nSIZE\n", "SIZE\n25\n"][..]),
    ) {
        let cells: Vec<_> = (0..)
            .zip(&rows)
            .flat_map(|(y, row)| (0..).zip(row).filter(|cell| *cell.1).map(move |(x, _)| (x, y)))
            .collect();
        let (height, width) = (rows.len(), rows[0].len());
        prop_assume!(cells.len() > 2 && cells.len() < width * height);
        let spell = |row: &Vec<bool>| {
            row.iter().map(|&cell| symbols[usize::from(cell)]).collect::<Vec<_>>().join(separator) + "\n"
        };
        let text = heading.replace("SIZE", &format!("{height} {width}")) + &rows.iter().map(spell).collect::<String>();
        let loaded = load(&text);
        prop_assert!(holds(&loaded, cells) && loaded.warnings.is_empty(), "{text}");
    }
}
