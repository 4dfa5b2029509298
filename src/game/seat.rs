//! Who plays: two players, a seat for each, and the marks that they hold for now.

use super::{Level, Mark, Name, Names};

/// Where a player's moves come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Someone at this keyboard.
    Person,
    Computer(Level),
    /// Another program.
    Engine,
    /// Someone at another machine.
    Remote,
}

impl Seat {
    pub const fn is_computer(self) -> bool {
        matches!(self, Self::Computer(_) | Self::Engine)
    }
}

/// One of the two players, whichever mark they hold. Against the computer, the user is `One`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    One,
    Two,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub const fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats {
    seats: [Seat; 2],
    plays_x: Player,
    /// Only people who play each other have them.
    pub names: Names,
}

impl Seats {
    /// Two people, of whom the first plays X.
    pub const FRIENDS: Self = Self::against(Seat::Person, Mark::X);

    /// A person here, who plays `mark`, against an opponent.
    pub const fn against(opponent: Seat, mark: Mark) -> Self {
        let plays_x = match mark {
            Mark::X => Player::One,
            Mark::O => Player::Two,
        };
        Self { seats: [Seat::Person, opponent], plays_x, names: Names([None; 2]) }
    }

    /// The second player's seat.
    pub const fn opponent(self) -> Seat {
        self.seats[Player::Two as usize]
    }

    /// The seat that moves for a mark.
    pub const fn of(self, mark: Mark) -> Seat {
        self.seats[self.player(mark) as usize]
    }

    pub const fn player(self, mark: Mark) -> Player {
        match mark {
            Mark::X => self.plays_x,
            Mark::O => self.plays_x.other(),
        }
    }

    pub fn mark(self, player: Player) -> Mark {
        if player == self.plays_x { Mark::X } else { Mark::O }
    }

    pub const fn name(self, player: Player) -> Option<Name> {
        self.names.0[player as usize]
    }

    /// As they are for a second player at another machine, who is the first player there.
    pub const fn turned(mut self) -> Self {
        self.names.0.reverse();
        self.change_sides();
        self
    }

    /// Each player takes over the other's marks.
    pub const fn change_sides(&mut self) {
        self.plays_x = self.plays_x.other();
    }
}
