//! A game with variations: every line that has been tried from one set-up.

use super::{Cell, Game, IllegalMove};

/// A position in a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(u32);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    /// The position before this one, and the move from there; none at the root.
    from: Option<(NodeId, Cell)>,
    /// The first is the main continuation.
    children: Vec<NodeId>,
    comment: String,
}

/// Every line in it can be played from the start. It is no deeper than a game is long.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    start: Game,
    /// Those that were deleted stay, unlinked.
    nodes: Vec<Node>,
}

/// A node, and the game as it stands there. Only it can add to a tree, so every line is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walker {
    node: NodeId,
    game: Game,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    /// A tree whose one line is the game's moves.
    pub fn of(game: &Game) -> Self {
        let root = Node { from: None, children: Vec::new(), comment: String::new() };
        let mut start = game.truncated(0);
        start.skip_opening();
        let mut tree = Self { start, nodes: vec![root] };
        tree.add_line(game.moves()).expect("a game's moves are legal");
        tree
    }

    /// The game at the root.
    pub const fn start(&self) -> &Game {
        &self.start
    }

    /// Adds what is new of a line from the root, and returns its end.
    pub fn add_line(&mut self, moves: &[Cell]) -> Result<Walker, IllegalMove> {
        let mut walker = self.walker(Self::ROOT);
        for &cell in moves {
            walker.enter(self, cell)?;
        }
        Ok(walker)
    }

    pub fn walker(&self, node: NodeId) -> Walker {
        let mut game = self.start.clone();
        for cell in self.path(node).into_iter().filter_map(|node| self.cell(node)) {
            game.enter(cell).expect("every line is legal");
        }
        game.prescribe(self.start.prescribed());
        Walker { node, game }
    }

    /// The move that leads to a node.
    pub fn cell(&self, node: NodeId) -> Option<Cell> {
        self.node(node).from.map(|(_, cell)| cell)
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).from.map(|(parent, _)| parent)
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.node(node).children
    }

    /// The node and the others that were tried in its place, the main one first.
    pub fn siblings(&self, node: NodeId) -> &[NodeId] {
        self.parent(node).map_or(&[], |parent| self.children(parent))
    }

    /// The nodes from the first move down to this one.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let upwards = std::iter::successors(Some(node), |&node| self.parent(node));
        let mut path: Vec<_> = upwards.filter(|&node| node != Self::ROOT).collect();
        path.reverse();
        path
    }

    /// Where the main continuation from a node ends.
    pub fn end_of_line(&self, mut node: NodeId) -> NodeId {
        while let Some(&next) = self.children(node).first() {
            node = next;
        }
        node
    }

    /// The positions after 0, 1, 2… moves on the way to a node.
    pub fn line_to(&self, node: NodeId) -> Vec<NodeId> {
        [vec![Self::ROOT], self.path(node)].concat()
    }

    /// The same for the main line.
    pub fn main_line(&self) -> Vec<NodeId> {
        self.line_to(self.end_of_line(Self::ROOT))
    }

    /// It grows whenever a move is added.
    pub const fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The moves at and below a node.
    pub fn count(&self, node: NodeId) -> usize {
        let below: usize = self.children(node).iter().map(|&child| self.count(child)).sum();
        below + usize::from(node != Self::ROOT)
    }

    pub fn comment(&self, node: NodeId) -> &str {
        &self.node(node).comment
    }

    /// Adds a line of text under any that is there.
    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        let comment = &mut self.node_mut(node).comment;
        if !comment.is_empty() && !text.is_empty() {
            comment.push('\n');
        }
        comment.push_str(text);
    }

    pub fn has_variations(&self) -> bool {
        self.main_line().into_iter().any(|node| self.children(node).len() > 1)
    }

    pub fn has_comments(&self) -> bool {
        self.nodes.iter().any(|node| !node.comment.is_empty())
    }

    /// Makes the line to a node part of the main line.
    pub fn promote(&mut self, node: NodeId) {
        for step in self.path(node) {
            let parent = self.parent(step).unwrap_or(Self::ROOT);
            self.node_mut(parent).children.sort_by_key(|&child| child != step);
        }
    }

    /// Removes a move and all that follows it.
    pub fn delete(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.node_mut(parent).children.retain(|&child| child != node);
        }
    }

    fn node(&self, NodeId(index): NodeId) -> &Node {
        &self.nodes[index as usize]
    }

    fn node_mut(&mut self, NodeId(index): NodeId) -> &mut Node {
        &mut self.nodes[index as usize]
    }
}

impl Walker {
    pub const fn node(&self) -> NodeId {
        self.node
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// Follows a move, and adds it as the last variation if it is new. As in [`Game::enter`], a
    /// forbidden move stands.
    pub fn enter(&mut self, tree: &mut Tree, cell: Cell) -> Result<(), IllegalMove> {
        self.game.enter(cell)?;
        let known = tree.children(self.node).iter().find(|&&child| tree.cell(child) == Some(cell));
        self.node = known.copied().unwrap_or_else(|| {
            let (child, from) = (NodeId(tree.nodes.len() as u32), Some((self.node, cell)));
            tree.nodes.push(Node { from, children: Vec::new(), comment: String::new() });
            tree.node_mut(self.node).children.push(child);
            child
        });
        Ok(())
    }

    /// Goes back until at most so many moves are on the board.
    pub fn rewind(&mut self, tree: &Tree, ply: usize) {
        while self.game.moves().len() > ply
            && let Some(parent) = tree.parent(self.node)
        {
            self.game.undo();
            self.node = parent;
        }
    }
}
