use super::doubts::UNSURE;
use super::layout::read;
use crate::workspace::decode;

/// Each case as `line: input ▸ output`.
fn cases(text: &str) -> Vec<String> {
    let paste = read(text);
    assert_eq!((&paste.refusals, paste.has_cases), (&vec![], true), "{text}");
    paste
        .cases
        .iter()
        .map(|case| format!("{}: {} ▸ {}", case.line, case.input, case.output))
        .collect()
}

fn sides(text: &str) -> Vec<String> {
    cases(text).iter().map(|case| case.split_once(": ").unwrap().1.into()).collect()
}

#[test]
fn an_arrow_outside_quotes_and_brackets_makes_a_case() {
    for (line, case) in [
        ("[1,2], 1   -> [2,1]", "[1,2], 1 ▸ [2,1]"),
        ("1->-1", "1 ▸ -1"),
        ("n = 5 ===> 8 # 5 -> 8", "n = 5 ▸ 8"),
        ("\"a -> b\" → 'b # a' // swapped", "\"a -> b\" ▸ 'b # a'"),
        ("+[->+<] ⇒ 3", "+[->+<] ▸ 3"),
        ("it's -> it's", "it's ▸ it's"),
        (":( -> :)", ":( ▸ :)"),
        ("(() -> false", "(() ▸ false"),
        ("issue -> see #5", "issue ▸ see #5"),
        ("#ff0000 -> red", "#ff0000 ▸ red"),
        ("3 -> 9 (the square of three)", "3 ▸ 9"),
        ("3 -> 9 (3 * 3 = 9)", "3 ▸ 9"),
        ("Input: 3 # odd\nOutput: 9", "3 ▸ 9"),
        ("3 -> 9 (3 -> 9)", "3 ▸ 9"),
        ("65 -> true (A)", "65 ▸ true"),
        ("3 => Output: 9", "3 ▸ 9"),
        ("Input (in hex): 3\nOutput: 9", "3 ▸ 9"),
        ("3 #=> 9", "3 ▸ 9"),
        ("3 ⟼ 9", "3 ▸ 9"),
        ("10 3\n13", "10 3 ▸ 13"),
        ("f(3) = 9", "3 ▸ 9"),
        ("In: 3 -> Out: 9", "3 ▸ 9"),
        ("**Input:** \"Out: 1\", Output: 9", "\"Out: 1\" ▸ 9"),
    ] {
        assert_eq!(cases(line), [format!("1: {case}")]);
    }
}

#[test]
fn titles_fences_and_comments_are_skipped() {
    for title in [
        "Test cases:",
        "## Examples",
        "```text",
        "// 1 -> 2",
        "Input -> Output",
        "m, p => output",
        "n -> f(n)",
        "With a negative number:",
        "n    Output",
        "Input:   Output:",
        "1)",
        "1:",
        "In the format size -> true / false",
        "------",
    ] {
        assert_eq!(cases(&format!("{title}\n3 -> 9")), ["2: 3 ▸ 9"]);
    }
}

#[test]
fn words_that_only_look_like_a_title_are_a_case() {
    for text in [
        "abc -> cba\n12 -> 21",
        "ab -> ba\ntuptuo -> output",
        "input -> tupni\nab -> ba",
        "\"input\" -> \"output\"\n1 -> 2",
        "question -> answer\ncall -> response",
    ] {
        assert_eq!(cases(text).len(), 2, "{text}");
    }
}

#[test]
fn a_heading_gives_its_output_to_the_lines_under_it() {
    let text =
        "Truthy numbers\n121 # a remark\n\n\"a -> b\"\n// Falsey test cases\nexample\n\n3 -> 9";
    assert_eq!(
        cases(text),
        ["2: 121 ▸ true", "4: \"a -> b\" ▸ true", "6: example ▸ false", "8: 3 ▸ 9"]
    );
}

#[test]
fn a_case_may_take_several_lines() {
    let labelled = "Input: 2\nOutput:\n #\n##\n\nExample 2\n  In:\n  1 2\n  3 4\n\n  Out: 10\n\
                    Input: 3\nOutput:\n```\na\n\nb\n```";
    assert_eq!(cases(labelled), ["1: 2 ▸  #\n##", "7: 1 2\n3 4 ▸ 10", "12: 3 ▸ a\n\nb"]);
    assert_eq!(cases("Input:\n\n    ab\n\nOutput:\n\n     b\n    a"), ["1: ab ▸  b\na"]);
    let titled = "In: 1\nOut:\nab\nLonger ones:\n\nIn: 2\nOut: c";
    assert_eq!(cases(titled), ["1: 1 ▸ ab", "6: 2 ▸ c"]);
    let arrows = "[[1],\n [2]] -> [3,\n4]\nab\n-> ba\n\n2 ->\n/\\\n\\/";
    assert_eq!(cases(arrows), ["1: [[1],\n [2]] ▸ [3,\n4]", "4: ab ▸ ba", "7: 2 ▸ /\\\n\\/"]);
}

#[test]
fn rows_may_share_a_line_with_their_arrow() {
    assert_eq!(cases("2 ->  #\n     # #\n1 -> #"), ["1: 2 ▸  #\n# #", "3: 1 ▸ #"]);
    assert_eq!(cases("In: 2\nOut: 1 2\n     3 4"), ["1: 2 ▸ 1 2\n3 4"]);
    let grids = "1 2\n3 4 -> 10\n\n#.. -> 2\n..#";
    assert_eq!(cases(grids), ["1: 1 2\n3 4 ▸ 10", "4: #..\n..# ▸ 2"]);
    for below in ["or 4", "[4]", "as it is odd", "---x"] {
        assert_eq!(refused_lines(&format!("3 -> 9\n     {below}")), [2], "{below}");
    }
    assert_eq!(refused_lines("1 2 -> 3\n4 16\n\n5 6 -> 11"), [2]);
    assert_eq!(refused_lines("1 2\n3 4 -> 1\n\n1 2\n3 4 -> 1\n5 6 -> 2"), [1, 4]);
}

#[test]
fn where_every_output_is_below_its_arrow_the_next_input_ends_it() {
    assert_eq!(cases("1 ->\n\n*\n2 ->\n *\n**"), ["1: 1 ▸ *", "4: 2 ▸  *\n**"]);
    assert_eq!(refused_lines("1 ->\n*\n---\n2 ->\n**"), [1]);
    assert_eq!(refused_lines("1\n->\n*\n2\n->\n**")[0], 1);
}

#[test]
fn the_other_cases_settle_what_one_alone_cannot() {
    assert_eq!(cases("ab -> b\na ->\n(empty) -> c"), ["1: ab ▸ b", "2: a ▸ ", "3:  ▸ c"]);
    assert_eq!(cases("1 -> 1\n1000 (10^3) -> 4 (max)")[1], "2: 1000 ▸ 4");
    assert_eq!(cases("[1] -> 1\n(empty) -> 0")[1], "2: [] ▸ 0");
    assert_eq!(cases("1 -> 1 (X)\n2 -> 4 (it is even)")[0], "1: 1 ▸ 1");
    assert_eq!(cases("a -> no\nb -> no (it is odd)")[1], "2: b ▸ no");
    assert_eq!(cases("0 ->\n1 -> 1\n2 -> 1 2\n3 -> 1 2 3")[0], "1: 0 ▸ ");
    assert_eq!(cases("sin(0) -> 0\ncos(0) -> 1")[1], "2: cos(0) ▸ 1");
    let logic = read("a -> a\nb -> b\nb or a -> a or b");
    assert!(logic.is_whole() && !logic.cases[2].has_choices);
    assert_eq!(cases("47,23 -> 0\n100,123 -> 1")[1], "2: 100,123 ▸ 1");
}

#[test]
fn every_layout_gives_the_same_cases() {
    for text in [
        "Input  Output\n1 2    3\n4 5    9",
        "a\tb\tResult\n1\t2\t3\n4\t5\t9",
        "| in | out |\n|---|:-:|\n| 1 2 | 3 |\n| 4 5 | 9 |",
        "n  k  T(n, k)\n1  2  3\n4  5  9",
        "1 2: 3 # small\n4 5: 9",
        "g(1 2) = 3\ng(4 5) = 9",
        "Input 1 2\nOutput 3\nInput 4 5\nOutput 9",
        "1 2 -> 3 (odd)\n0 0 -> (undefined behaviour)\n4 5 -> 9 (or 10)",
        "1 2:\n3\n---\n4 5:\n9",
        "[In]: 1 2\n[Out]: 3\n[In]: 4 5\n[Out]: 9",
        "Input: 1 2. Output: 3\nInput: 4 5. Output: 9",
        "1. 1 2 -> 3\n2. 4 5 -> 9",
        ">>> add(1 2)\n3\n>>> add(4 5)\n9",
        "IN\nOUT\n\nIN  1 2\nOUT 3\n\nIN  4 5\nOUT 9",
        "Input - 1 2\nOutput - 3\nExplanation: 1 + 2 = 3\n\nInput - 4 5\nOutpu - 9",
        "Input 1\n1 2\n\nOutput 1\n3\n\nInput 2\n4 5\n\nOutput 2\n9",
        "Input example:\n1 2\nResulting output = 3\nInput example:\n4 5\nResulting output = 9",
        "1 2 should print 3\n\n4 5 should print 9",
        "1 2 >> 3\n....\n4 5 >> 9\netc",
        "add(1 2) === 3\nadd(4 5) === 9",
        "1 2\n->\n3\n4 5\n->\n9",
        "1 2 -> 3 (1^2+2)\n\nhttps://example.com/picture.png\n\n4 5 -> 9 (3^2)",
        "Input | Output | Binary\n1 2 | 3 | 11\n4 5 | 9 | 1001",
        "Input n    Output m\n1 2        3\n4 5        9",
        "| Input | Output |\n|:-:|:-:|\n| `1 2` | `3` |\n| `4 5` | `9` |",
        "Example 1 (the least)\n1 2\n→ 3\nExample 2 (more)\n4 5\n→ 9",
        "Given: 1 2\nOutput: 3\nGiven: 4 5\nOutput: 9",
        "1 2\nResult: 3\n\n4 5\nResult: 9",
        "n    7SD\n1 2  3\n4 5  9",
        "Given the input:\n1 2\nYour program should output:\n3\nInput list:\n4 5\nOutput sum:\n9",
        "Input:\n  1 2\nOutput:\n  3\nInput:\n  4 5\nOutput:\n  9",
        "1 2\n> 3\n\n4 5\n> 9",
        ">>1 2\n3\n>>4 5\n9",
        "> f(1 2)   # the least\n3\n> f(4 5)\n9",
        "Here's the sum of 1 2:\n3\nHere's the sum of 4 5\n9",
        "Input 1 2 Output 3\nInput 4 5 Output 9",
        "Input\nOutput\n\n1 2\n3\n\n4 5\n9",
        "1 2 3\n4 5 9\n# separator: \" \"",
        "1 2 | 3 (it is - odd)\n4 5 | 9 (it is - odd)",
        ">>> add( 1 2 )\n3\n\n>>> add( 4 5 )\n9",
        "given : result\n________\n1 2 : 3\n4 5 : 9",
        "1 2:\n3\n\n----\n\n4 5:\n9",
        "Here's the sum of 1 2:\n3\nAnd that of 4 5:\n9",
        "1 2 -> 3\n0 0 -> any result is acceptable\n4 5 -> 9",
        "1 2 -> 3\n\nThe next one is larger than the one before it\n\n4 5 -> 9",
    ] {
        assert_eq!(sides(text), ["1 2 ▸ 3", "4 5 ▸ 9"], "{text}");
    }
}

#[test]
fn each_layout_is_read_as_it_is_meant() {
    for (text, read) in [
        ("a|b\t1\nc|d|e\t2", &["a|b ▸ 1", "c|d|e ▸ 2"][..]),
        ("ab -> ba   # not handled twice\nc -> c", &["ab ▸ ba", "c ▸ c"]),
        ("1  'a'  true\n2  'b'  false", &["1 'a' ▸ true", "2 'b' ▸ false"]),
        ("These hit (True):\n1\n2\nThese miss (False):\n3", &["1 ▸ true", "2 ▸ true", "3 ▸ false"]),
        (
            "[1  2 ] => a\n[3  10]\n\n[1 2] => b\n[3 4]",
            &["[1  2 ]\n[3  10] ▸ a", "[1 2]\n[3 4] ▸ b"],
        ),
        ("1\n\nHH\n2\n\nHHH HHH HHH\nHH\n3\n\nHHH", &["1 ▸ HH", "2 ▸ HHH HHH HHH\nHH", "3 ▸ HHH"]),
        ("The input 2 should give:\n\n##\n##", &["2 ▸ ##\n##"]),
        ("a <-> b\nc <-> c", &["a ▸ b", "b ▸ a", "c ▸ c"]),
        ("1 -> ~ 3\n2 -> 0 OR 4", &["1 ▸ ~3", "2 ▸ 0 or 4"]),
        ("1 ≈ 3.1\n2 ≈ 6.3", &["1 ▸ ~3.1", "2 ▸ ~6.3"]),
        ("1 + 1 = 2\n1 + 2 = 3\n2 + 2 = 4", &["1   1 ▸ 2", "1   2 ▸ 3", "2   2 ▸ 4"]),
        ("n = 1:\n#\n\nn = 2:\n #\n##", &["1 ▸ #", "2 ▸  #\n##"]),
        ("2\n\n1 0\n0 1\n\n1\n\n1", &["2 ▸ 1 0\n0 1", "1 ▸ 1"]),
        ("1, 2\n2, 3\n3, 5", &["1 ▸ 2", "2 ▸ 3", "3 ▸ 5"]),
        ("ab\ncd\n1\n\nef\ngh\n2\n\nij\nkl\n3", &["ab\ncd ▸ 1", "ef\ngh ▸ 2", "ij\nkl ▸ 3"]),
        ("ab -> true\n  as a < b\nba -> false", &["ab ▸ true", "ba ▸ false"]),
        ("2 -> #  # #", &["2 ▸ #  # #"]),
        ("a   true\nba  false", &["a ▸ true", "ba ▸ false"]),
        ("n    1 2 3 4 5\ng(n) 1 2 2 3 3", &["1 ▸ 1", "2 ▸ 2", "3 ▸ 2", "4 ▸ 3", "5 ▸ 3"]),
        ("a  b  r\n1  2  [1, 2]\n3  3  [3]", &["1 2 ▸ [1, 2]", "3 3 ▸ [3]"]),
        ("Even\n2\n4\n\nNot even\n3", &["2 ▸ true", "4 ▸ true", "3 ▸ false"]),
        ("1 -> up\n2 -> down\n3 -> up or down", &["1 ▸ up", "2 ▸ down", "3 ▸ up or down"]),
        ("1 -> (1,0) or (0,1) # a tie", &["1 ▸ (1,0) or (0,1)"]),
        (
            "(x,y) -> kind\n(1,1) -> a\n(1,2) -> b\n(2,2) -> a",
            &["(1,1) ▸ a", "(1,2) ▸ b", "(2,2) ▸ a"],
        ),
        ("Input: 1\n\n[1]\n\nInput: 2\n\n[1, 1]\n[2]", &["1 ▸ [1]", "2 ▸ [1, 1]\n[2]"]),
        (
            "If N is 1, the output is:\n\n#\nIf N is 2, the output is:\n\n##\n##\nIt goes on in that way.",
            &["1 ▸ #", "2 ▸ ##\n##"],
        ),
        ("1\n\n|\n\n2\n\n||\n\n--", &["1 ▸ |", "2 ▸ ||\n\n--"]),
        ("Input 0:\n\n/\\\nInput 1:\n\n _\n/ \\", &["0 ▸ /\\", "1 ▸  _\n/ \\"]),
        ("0 <-> 1  (it may be left out)\n2 <-> 3", &["0 ▸ 1", "1 ▸ 0", "2 ▸ 3", "3 ▸ 2"]),
        ("ab, 2\nc, 1\ndef, 3", &["ab ▸ 2", "c ▸ 1", "def ▸ 3"]),
        ("  a   1\n  #   2\n  b   3", &["a ▸ 1", "# ▸ 2", "b ▸ 3"]),
        ("Truthy: 2, 3\nFalsy: 4", &["2 ▸ true", "3 ▸ true", "4 ▸ false"]),
        (
            "Truthy:\n#.\n.#\n\n##\n##\nFalsy:\n..\n..",
            &["#.\n.# ▸ true", "##\n## ▸ true", "..\n.. ▸ false"],
        ),
    ] {
        assert_eq!(sides(text), read, "{text}");
    }
}

#[test]
fn many_rows_settle_what_a_few_cannot() {
    for (first, row, read) in [
        ("u_n => a\n", "1 => 2\n", "1 ▸ 2"),
        ("", "LEE L-0\n", "LEE ▸ L-0"),
        ("abcde 1 2\n", "ab    3\n", "abcde ▸ 1 2"),
        ("3, 4,\n", "1, 2\n", "3 ▸ 4"),
    ] {
        assert_eq!(sides(&format!("{first}{}", row.repeat(6)))[0], read);
    }
}

#[test]
fn a_block_that_can_be_read_in_two_ways_is_refused() {
    for text in [
        "1 2 3\n4 5 9\n6 7 13",
        "n  Output (text)  Output (pair)\n1  1/2  1, 2\n2  1/4  1, 4",
        "Truthy:\n3, 4\nFalsy:\n1, 2",
        "Truthy:\n16/64 = 1/4\nFalsy:\n12/34",
        "1 2\n8\n1, 2, 3\n\n3 4\n5\n3, 4",
        "Goes left\n<>\n<<>\n\nGoes right\n><\n>>",
        "1:\n#\n\n2\n\n##\n3:\n###",
        "a = 1\nb = 2\na + b = 3",
        "2 => 0\n4 => 1 (())\n6 => 1 (()())",
        "rock -> paper or well\nwell -> paper",
        "a -> b\nc -> (not allowed)",
        "a -> b\nc -> <any kind of error>",
        "1 and 2 days: 3\n4 and 5 days: 9",
        "2: [1 0]\n8: [2 1] [3 0]",
        "a ==>\nb ==>\nc ==> d\ne ==>",
        "With the input\n\n1 2\n\nyou get\n\n3",
        "n = 1\nA = 2\nr = 2\n\nn = 2\nA = 2\nr = 4",
        "1 -> false\n2 -> true [3, 7]",
        "f(1)() == 1\nf(2)(3)() == 5",
        "[1, 2]\n#.\ngives 3.\n\n[2, 2]\n..\ngives 4.",
        "1 digit: 8\n2 digits: 33",
        "Example inputs\n1 2\n4 5\n\nCorresponding outputs\n3\n9",
        "Why: Whhy\nLob: Loob (Note how there are two of them)\nA b: A  b",
        "a b   Hi b\nc d   Hi d\nNow take it that you are French:\ne f   Salut f",
        "The output for 2 is:\n1+1=2\n1+2=3\n2+3=5",
        "sample input\n\n1\nsample output (either)\n\n2 0\n2",
        "7\n2\n---\n9\n\n1\n3\n4\n---\n8\n\n5\n---\n5",
        "0-indexed:\n0 -> 1\n1-indexed:\n1 -> 1",
    ] {
        assert_ne!(read(text).refusals, [], "{text}");
    }
}

#[test]
fn what_is_seldom_meant_as_written_is_refused_only_while_the_file_is_unsure() {
    let wrapped = format!("In: a\nOut: 1\nIn:\n{}\nab\nOut: 2", "a".repeat(70));
    for (text, line) in [
        ("ab -> 2\na\\x07b -> 3", 2),
        (&wrapped, 3),
        ("1 -> 1\n2 -> 2\n1 -> 3", 3),
        ("a -> 1\nb -> 2\nc -> prints one and then two", 3),
        ("1 -> 1\n2 -> 2\n2^31 -> 3", 3),
        ("1 -> \"a\"\n2 -> \"aa\"\n0 -> \"aaa...\"", 3),
        ("1 -> \"a\"\n2 -> \"b\"\n3 -> \"c\"`", 3),
        ("1 -> no\n2 -> no\n3 -> no\n4 -> yes: 2*2", 4),
        ("ab -> ba\n[2 spaces] -> c", 2),
        ("a -> A\n\nHere it goes on for long.\nand it ends here -> B", 4),
        ("INPUT\n2\n6\n15\n\nOUTPUT\n2\n5\n8,9,11", 1),
        ("a -> 0x1 // not 0x2\nb -> 0x2", 1),
        ("U (up) -> 1", 1),
        ("Truthy:\n5      1 + 4\n6", 2),
        ("In:\n2\n\nIt is even, so we halve it\n\nOut: 1", 1),
        ("1 -> 2\n100 -> 3.???", 2),
        ("Truthy:\nab, cd, ef, gh, ij\nFalsy:\nba", 2),
        ("1 -> 1\n2 -> 2\n3 -> undefined", 3),
        ("0 or 1 -> 5\n1 or 2 -> 7\n9 -> 2", 1),
        ("In: 1\nOut:\n1, 2\n(Sums: {1},{2})", 1),
        ("ab -> False    (1 2), 5", 1),
        ("f(1, 2) -> 0x1 // not 0x2", 1),
        ("In: 1\nOut:\nok\nReason: it is odd", 1),
        ("1 -> 0:43\n2 -> 0:44*", 2),
        ("In: 1\nOut:\nq = 1\nr = 0\nn is the sum of all", 1),
        ("In: 1\nOut:\n|0| //it starts with this\n|1|", 1),
        ("Input: 1\nOutput (after two spaces):  a", 2),
        ("1 ->\n    #a\n    #b", 1),
        ("In:\n1. a b\n2. c d\n3. e f\nOut:\n1. \"x\"\n2. \"y\"\n3. \"z\"", 1),
        ("f(1) -> a\nf(2^9) -> b", 2),
        ("1 -> Ok\n2 -> Ok\n3 -> Bad\n4 -> Bad. It is even", 4),
        ("Before -> After\na+b -> a\nb+c -> b\nc+d -> c", 1),
        ("Inputs: 1 2 3 4 5\nOutputs: 1 4 9 16 25", 1),
        (". -> .\n . ->  .\n  . -> .\n   . -> .", 1),
    ] {
        assert_eq!(read(text).refusals, [], "{text}");
        assert_eq!(refused_lines(&format!("{text}\n{UNSURE}")).first(), Some(&line), "{text}");
    }
    for text in ["abc -> cba\n12 -> 21\n34 -> 43\n5 -> 5", "\"a\\n\" -> 2", "a -> a...\nb -> b..."]
    {
        assert_eq!(read(&format!("{text}\n{UNSURE}")).refusals, [], "{text}");
    }
}

#[test]
fn an_unclear_line_is_refused_with_its_number() {
    let deep = "[".repeat(200) + &"]".repeat(200) + " -> 1";
    for unclear in [
        "see the picture above",
        "4   16",
        "1 -> 2 -> 3",
        "1 <-> 2",
        "3 ->",
        "-> 3",
        "3 -> 1 2 3 ...",
        "3 -> 12 (1100)",
        "3 -> 1,048,576",
        "3 -> abc // it has three letters",
        "3 -> 3^2 = 9",
        "3 -> [1, 2, ...]",
        "3 -> anything",
        "3 -> up or down or left",
        "3 -> ()() OR (())",
        "3 -> up or down",
        "3 -> ???",
        "3 -> 'it's'",
        "[..1, 2..] -> 3",
        "ab (in any case) -> 3",
        "3 -> 1/4  = 0.25",
        "(empty) -> 0",
        "[1, 2 -> 3",
        "[1, 2 -> 3]",
        "\"abc -> 3",
        "\"a -> b\"",
        "#5 -> 3",
        "# # -> 2",
        "Input: 3",
        "Output: 3",
        &deep,
    ] {
        assert_eq!(refused_lines(&format!("1 -> 1\n{unclear}\n2 -> 4")), [2], "{unclear}");
    }
    for unclear in
        ["Falsy, as they are odd", "Others:", "#.#", "4 -> 2*2", "So these are the rest", "False"]
    {
        assert_eq!(refused_lines(&format!("Truthy:\n1\n{unclear}\n2")), [3], "{unclear}");
    }
    assert_eq!(refused_lines("Input: 1\nOutput:\n#\n\n##"), [5]);
    assert_eq!(refused_lines("Input: 1\nOutput:\n4 (2*2)\n9 (3*3)"), [2]);
    assert_eq!(refused_lines("Input:\n1\nSteps:\n2\nOutput: 3"), [1]);
    assert_eq!(refused_lines("In: 1\nOut:\nab\nOR\nba"), [2]);
    assert_eq!(refused_lines("In: 1\nOut:\n[[1,\n2]]\nor reversed:\n[[2,\n1]]"), [2]);
    assert_eq!(refused_lines("1  (0x1) -> 1\n2^8 (0x100) -> 9"), [2]);
    assert_eq!(refused_lines("In: 1\nOut:\n1\n2\n..."), [2]);
    let numbers = "1 -> 1\n".repeat(4);
    assert_eq!(refused_lines(&format!("{numbers}9 -> very long")), [5]);
    assert_eq!(refused_lines(&format!("R1 (ohms) and volts -> amps\n{numbers}")), [1]);
    assert_eq!(refused_lines("x -> y\n1 -> 2"), [1]);
}

fn refused_lines(text: &str) -> Vec<usize> {
    let paste = read(text);
    assert!(paste.has_cases);
    paste.refusals.iter().map(|refusal| refusal.line).collect()
}

#[test]
fn notes_have_no_case() {
    for notes in [
        "",
        "Notes, not cases.\nTo do:\n- more",
        "Input -> Output",
        "Input: a number",
        "# > 1\n# 1\n# > 2\n# 1 1",
    ] {
        assert!(!read(notes).has_cases, "{notes}");
    }
}

fn random_side(rng: &mut fastrand::Rng, depth: usize) -> String {
    let mut value = || match rng.usize(..5 - depth / 2) {
        0 => rng.i64(..).to_string(),
        1 => format!("{:.2}", rng.f64()),
        2 => rng.bool().to_string(),
        3 => {
            let pieces = ["->", " # ", "\"", "'", "[", ")", "é", "\n", "Output:", "\\"];
            format!("{:?}", [(); 3].map(|()| rng.choice(pieces).unwrap()).concat())
        }
        _ => format!("[{}]", random_side(rng, depth + 1)),
    };
    if depth.is_multiple_of(2) { value() } else { format!("{}, {}", value(), value()) }
}

#[test]
fn written_cases_are_read_back_however_the_file_was_saved() {
    let mut rng = fastrand::Rng::with_seed(13);
    for _ in 0..200 {
        let (mut text, mut expected) = (String::from("Test cases:\n"), Vec::new());
        for _ in 0..rng.usize(1..6) {
            let [input, mut output] = [1, 0].map(|depth| random_side(&mut rng, depth));
            let style = rng.usize(..4);
            let line = text.lines().count() + 1 + usize::from(style == 3);
            text += &match style {
                0 => format!("{input} -> {output}\n"),
                1 => format!("  {input}\t==> {output} # a -> b\n"),
                2 => format!("Input: {input}\nOutput: {output}\n"),
                _ => {
                    output = "false".into();
                    format!("Falsy:\n{input}\n{input}\n\n")
                }
            };
            let lines = line..=line + usize::from(style == 3);
            expected.extend(lines.map(|line| format!("{line}: {input} ▸ {output}")));
        }
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
        let saved: [Vec<u8>; 4] = [
            text.trim_end().into(),
            text.replace('\n', "\r").into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.into(),
        ];
        for bytes in saved {
            assert_eq!(cases(&decode(&bytes).unwrap()), expected, "{text}");
        }
    }
}

#[test]
fn no_line_is_dropped_from_any_text() {
    let mut rng = fastrand::Rng::with_seed(14);
    let pieces = [
        "\n", "\n", "\n", "\n\n", " ", " -> ", "→", "=", "[", "]", "(", ")", "\"", "'", "\\", ",",
        "1", "é", "#", "Input:", "Output:", "Truthy", ":", "```", "---", "\u{a0}", "*",
    ];
    for _ in 0..4000 {
        let mut noise =
            || (0..rng.usize(..9)).map(|_| rng.choice(pieces).unwrap()).collect::<String>();
        let text = format!("{}\n777\n{}", noise(), noise());
        let paste = read(&text);
        let is_kept = paste
            .cases
            .iter()
            .any(|case| [&case.input, &case.output].iter().any(|side| side.contains("777")));
        assert!(is_kept || !paste.refusals.is_empty(), "{text}");
        let lines = 1..=text.lines().count();
        assert!(paste.refusals.iter().all(|refusal| lines.contains(&refusal.line)), "{text}");
    }
}

#[test]
fn spaces_that_square_off_an_input_picture_stay_and_stray_ones_go() {
    let read = |rows| sides(&format!("Input:\n{rows}\nOutput:\n1\n"));
    assert_eq!(read(" # \n###\n#  "), [" # \n###\n#   ▸ 1"]);
    assert_eq!(read(" # \n### \n# "), [" #\n###\n# ▸ 1"]);
}
