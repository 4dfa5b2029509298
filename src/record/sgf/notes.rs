//! What an SGF tree holds beside its main line: the players, comments and variations.

use super::{
    parse,
    read::{check_place, is_set_up, move_in},
    syntax::{Property, Token, Tokens},
};
use crate::{
    game::{Tree, Walker},
    record::{Given, Heading, Reading, RecordError, Study},
};

/// A node's name, its comment, and the comment on the whole game.
const COMMENTS: [&str; 3] = ["N", "C", "GC"];

/// The main line must be whole. A side line is cut where it cannot be played, and counted.
pub fn reading(text: &str, given: Given) -> Result<Reading, RecordError> {
    let record = parse(text, given)?;
    let mut tree = Tree::of(&record.game);
    let mut reader = Reader {
        walker: tree.walker(Tree::ROOT),
        tree: &mut tree,
        heading: Heading::default(),
        forks: Vec::new(),
        is_main_line: true,
        set_up_depth: 0,
        cut_depth: None,
        cut_lines: 0,
        is_analysis: false,
    };
    for token in Tokens::new(text) {
        reader.take(token?);
    }
    let Reader { heading, cut_lines, is_analysis, .. } = reader;
    Ok(Reading { record, study: Study { tree, heading }, cut_lines, is_analysis })
}

struct Reader<'a> {
    tree: &'a mut Tree,
    walker: Walker,
    heading: Heading,
    /// For each variation that is open, the ply at which it began.
    forks: Vec<usize>,
    is_main_line: bool,
    /// A variation that leaves the main line above this depth has another set-up.
    set_up_depth: usize,
    /// The depth of the variation that is being passed over.
    cut_depth: Option<usize>,
    cut_lines: usize,
    is_analysis: bool,
}

impl Reader<'_> {
    fn take(&mut self, token: Token) {
        match token {
            Token::Open => {
                self.forks.push(self.walker.game().moves().len());
                if self.forks.len() <= self.set_up_depth {
                    self.cut();
                }
            }
            Token::Close => {
                self.is_main_line = false;
                self.cut_depth.take_if(|depth| *depth == self.forks.len());
                self.walker.rewind(self.tree, self.forks.pop().unwrap_or(0));
            }
            Token::Property(_) if self.cut_depth.is_some() => {}
            Token::Property(property) => self.take_property(property),
        }
    }

    fn take_property(&mut self, property: Property) {
        self.is_analysis |= property.is("TTA");
        let game = self.walker.game();
        if self.is_main_line && game.moves().is_empty() && is_set_up(&property) {
            self.set_up_depth = self.forks.len();
        }
        let is_sound = match move_in(game, property) {
            Ok(Some(cell)) => self.walker.enter(self.tree, cell).is_ok(),
            Ok(None) => check_place(game, &property).is_ok(),
            Err(_) => false,
        };
        if !is_sound && !self.is_main_line {
            self.cut();
        } else if COMMENTS.iter().any(|name| property.is(name)) {
            self.tree.add_comment(self.walker.node(), &property.text());
        } else if self.is_main_line
            && let Some(tag) = Heading::TAGS.into_iter().find(|tag| property.is(tag.sgf))
        {
            self.heading.set(tag, &property.text());
        }
    }

    fn cut(&mut self) {
        if self.cut_depth.is_none() {
            self.cut_depth = Some(self.forks.len());
            self.cut_lines += 1;
        }
    }
}
