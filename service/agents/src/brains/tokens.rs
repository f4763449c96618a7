//! Splits conditions, formulas and fuzzy premises into tokens.

use std::fmt::Display;

use navgen::{Error, Result};

const LONGEST: usize = 1024;
/// How deep brackets and `not` may nest.
const DEEPEST: usize = 32;
/// Those that start with another come first.
const SYMBOLS: [&str; 13] = ["<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "/", "(", ")", ","];
const KEYWORDS: [&str; 4] = ["and", "or", "not", "is"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Number(f64),
    Word(&'a str),
    Text(&'a str),
    /// An operator, a bracket or a keyword.
    Symbol(&'a str),
    End,
}

/// A text that is being read.
pub(crate) struct Tokens<'a> {
    text: &'a str,
    /// Where the token that was taken last starts.
    last: usize,
    /// Where the rest starts.
    rest: usize,
    depth: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        if text.len() > LONGEST {
            return Err(Error::limit("", format!("{} bytes", text.len()), "formula_bytes", LONGEST));
        }
        Ok(Self { text, last: 0, rest: 0, depth: 0 })
    }

    pub fn take(&mut self) -> Result<Token<'a>> {
        let rest = self.text[self.rest..].trim_start();
        self.last = self.text.len() - rest.len();
        let run = |belongs: fn(char) -> bool| &rest[..rest.find(|it| !belongs(it)).unwrap_or(rest.len())];
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            Some('0'..='9' | '.') => {
                let digits = number_at_start(rest);
                let number = digits.parse().map_err(|_| self.fault(format_args!("`{digits}` is not a number")))?;
                (Token::Number(number), digits.len())
            }
            Some(quote @ ('\'' | '"')) => {
                let (text, _) = rest[1..].split_once(quote).ok_or_else(|| self.fault("this text is never closed"))?;
                (Token::Text(text), text.len() + 2)
            }
            Some(first) if is_letter(first) => {
                let word = run(|it| is_letter(it) || it == '.');
                (if KEYWORDS.contains(&word) { Token::Symbol(word) } else { Token::Word(word) }, word.len())
            }
            Some(first) => match SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol)) {
                Some(symbol) => (Token::Symbol(symbol), symbol.len()),
                None => return Err(self.fault(format_args!("`{first}` has no meaning here{}", hint(first)))),
            },
        };
        self.rest = self.last + length;
        Ok(token)
    }

    /// Takes the next token if it is this symbol.
    pub fn skip(&mut self, symbol: &str) -> bool {
        let before = (self.last, self.rest);
        let is_next = self.take().is_ok_and(|token| token == Token::Symbol(symbol));
        if !is_next {
            (self.last, self.rest) = before;
        }
        is_next
    }

    pub fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.take()? == Token::Symbol(symbol) { Ok(()) } else { Err(self.expected(format_args!("`{symbol}`"))) }
    }

    pub fn finish(&mut self) -> Result<()> {
        if self.take()? == Token::End { Ok(()) } else { Err(self.expected("`and`, `or` or the end")) }
    }

    /// Reads something that lies one level deeper.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(Error::limit(
                "",
                format!("the nesting at character {}", self.character()),
                "formula_depth",
                DEEPEST,
            ));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    /// Says what should have stood in place of the token that was taken last.
    pub fn expected(&self, wanted: impl Display) -> Error {
        match &self.text[self.last..self.rest] {
            "" => self.fault(format_args!("expected {wanted}, but the text ends")),
            found => self.fault(format_args!("expected {wanted}, but found `{found}`")),
        }
    }

    /// A fault at the token that was taken last.
    pub fn fault(&self, detail: impl Display) -> Error {
        Error::invalid("", format!("{detail} (character {})", self.character()))
    }

    /// Where the token that was taken last starts, counted from 1.
    fn character(&self) -> usize {
        self.text[..self.last].chars().count() + 1
    }
}

/// Checks a name that formulas or rules will use.
pub(crate) fn check_word(name: &str) -> Result<()> {
    let starts_well = name.starts_with(|first: char| !first.is_ascii_digit());
    if starts_well && name.len() <= 64 && name.chars().all(is_letter) && !KEYWORDS.contains(&name) {
        return Ok(());
    }
    let rule = "a name is up to 64 bytes of letters, digits and `_`, starts with no digit, and is not `and`, `or`, \
                `not` or `is`";
    Err(Error::invalid("", rule))
}

fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn number_at_start(text: &str) -> &str {
    let belongs = |(at, it): &(usize, char)| {
        it.is_ascii_alphanumeric() || *it == '.' || (matches!(it, '+' | '-') && text[..*at].ends_with(['e', 'E']))
    };
    &text[..text.char_indices().take_while(belongs).count()]
}

fn hint(character: char) -> &'static str {
    match character {
        '&' => ": write `and`",
        '|' => ": write `or`",
        '!' => ": write `not`",
        '=' => ": write `==`",
        _ => "",
    }
}
