//! Sentences generated from `grammar/lazymax.ebnf` must parse.

use super::{Parser as Reader, normalized};
use crate::search::random::draw;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_until};
use nom::character::complete::{alpha1, char, multispace1};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};
use std::collections::{HashMap, HashSet};

enum Rule {
    Text(String),
    Set(String),
    Named(String),
    Either(Vec<Rule>),
    Each(Vec<Rule>),
    /// Up to so many times.
    Repeat(u64, Box<Rule>),
}

type Parsed<'a, T> = IResult<&'a str, T>;

fn gap(input: &str) -> Parsed<'_, Vec<&str>> {
    many0(alt((multispace1, delimited(tag("(*"), take_until("*)"), tag("*)"))))).parse(input)
}

fn mark<'a>(c: char) -> impl Parser<&'a str, Output = char, Error = nom::error::Error<&'a str>> {
    preceded(gap, char(c))
}

fn factor(input: &str) -> Parsed<'_, Rule> {
    let quoted = |quote| delimited(tag(quote), take_until(quote), tag(quote)).map(str::to_owned);
    let factor = alt((
        alt((quoted("\""), quoted("'"))).map(Rule::Text),
        quoted("?").map(Rule::Set),
        alpha1.map(|name: &str| Rule::Named(name.to_owned())),
        delimited(char('('), rule, mark(')')),
        delimited(char('['), rule, mark(']')).map(|rule| Rule::Repeat(1, Box::new(rule))),
        delimited(char('{'), rule, mark('}')).map(|rule| Rule::Repeat(3, Box::new(rule))),
    ));
    preceded(gap, factor).parse(input)
}

fn rule(input: &str) -> Parsed<'_, Rule> {
    let each = separated_list1(mark(','), factor).map(Rule::Each);
    separated_list1(mark('|'), each).map(Rule::Either).parse(input)
}

fn grammar() -> HashMap<&'static str, Rule> {
    let named = terminated(separated_pair(preceded(gap, alpha1), mark('='), rule), mark(';'));
    let text = include_str!("../../grammar/lazymax.ebnf");
    let (rest, rules) = terminated(many1(named), gap).parse(text).unwrap();
    assert_eq!(rest, "");
    rules.into_iter().collect()
}

fn members(set: &str) -> &'static str {
    match set.trim() {
        "letter" => "abxYZλß漢",
        "word character" => "az09-+*/?!<=>_.%&'#é",
        "hex digit" => "01aF",
        "any but a quote or a backslash" => "a 1;:(]\n😀",
        "any but a line end" => "a 1;:(]\"\\",
        "line end" => "\n\r",
        "white space" => " \t\n\u{a0}\u{2003}",
        other => panic!("the test knows no set `{other}`"),
    }
}

struct SentenceWriter<'a> {
    rules: &'a HashMap<&'static str, Rule>,
    used: &'a mut HashSet<String>,
    text: String,
    seed: u64,
}

impl SentenceWriter<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.seed = draw(self.seed, 1);
        usize::try_from(self.seed % count as u64).unwrap()
    }

    fn write(&mut self, rule: &Rule, is_in_token: bool) {
        // The first alternatives and no repeats bring a long sentence to its end.
        let is_long = self.text.len() > 150 && !is_in_token;
        match rule {
            Rule::Text(text) => self.text.push_str(text),
            Rule::Set(set) => {
                let at = self.below(members(set).chars().count());
                self.text.extend(members(set).chars().nth(at));
            }
            Rule::Named(name) => {
                self.used.insert(name.clone());
                let is_token = name.starts_with(char::is_uppercase);
                self.write(&self.rules[name.as_str()], is_token);
            }
            Rule::Either(rules) => {
                let at = if is_long { 0 } else { self.below(rules.len()) };
                self.write(&rules[at], is_in_token);
            }
            Rule::Each(rules) => rules.iter().for_each(|rule| {
                if !is_in_token {
                    self.write(&Rule::Named("SPACE".to_owned()), true);
                    self.text.push(' ');
                }
                self.write(rule, is_in_token);
            }),
            Rule::Repeat(most, rule) => {
                let count =
                    if is_long { 0 } else { self.below(usize::try_from(most + 1).unwrap()) };
                (0..count).for_each(|_| self.write(rule, is_in_token));
            }
        }
    }
}

#[test]
fn every_sentence_of_the_grammar_parses() {
    let rules = grammar();
    let mut used = HashSet::new();
    for seed in 0..5000 {
        let mut writer =
            SentenceWriter { rules: &rules, used: &mut used, text: String::new(), seed };
        writer.write(&Rule::Named("script".to_owned()), false);
        let text = normalized(writer.text).unwrap();
        let mut reader = Reader::new(&text, 1);
        let fault = std::iter::from_fn(|| reader.next_item().transpose()).find_map(Result::err);
        if let Some(fault) = fault {
            let message = &fault.details().message;
            assert!(message.contains("weight"), "{message}\n{text}");
            assert!(
                !message.contains("only outcomes") && !message.contains("label"),
                "{message}\n{text}"
            );
        }
    }
    assert_eq!(used.len(), rules.len(), "a rule cannot be reached");
}
