title = Tic-Tac-Toe
rules = { $size }, { $win } in a row
too-small = Window too small: needs { $size }
black = Black
white = White
moves =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
seconds =
    { $count ->
        [one] 1 second
       *[other] { $count } seconds
    }
milliseconds = { $count } ms
two-sentences = { $first }. { $second }

## Menu: each line or value, and a sentence about it
play-computer = Play the computer
    .about = Get { $win } in a row before the computer does.
play-friend = Two players
    .about = Take turns with a friend at this keyboard.
quit = Quit
    .about = Leave. Every game is already saved.
continue = Continue { $size }, move { $number }
    .about = Go on with the unfinished game that you played last.
opened = Back to the opened game
    .about = The game from the file, where you left it.
opened-is-kept = The opened game is kept: b goes back to it
past-games = Past games
    .about = Open an earlier game, and see your record.
setting-board = Board
board-3x3 = Tic-tac-toe
    .about = The classic: three in a row on 3×3.
board-4x4 = Four by four
    .about = Four in a row on 4×4. A careful player never loses.
board-5x5 = Four in a row
    .about = Four in a row on 5×5, with room for traps.
board-6x6 = Big four
    .about = Four in a row on 6×6. Whoever starts can force a win.
board-7x6 = Five in a row
    .about = Five in a row on 7×6: a first taste of gomoku.
board-9x9 = Mini gomoku
    .about = Five in a row on 9×9, for a quick game.
board-13x13 = Small gomoku
    .about = Five in a row on 13×13.
board-15x15 = Gomoku
    .about = Five in a row on 15×15, as clubs play it. Try the Stones look.
board-19x19 = Big gomoku
    .about = Five in a row on a Go board, 19×19.
board-custom = Custom
    .about = Set the width, the height and the line to win yourself: ↓ goes to them.
setting-width = Width
    .about = The number of columns, from 3 to 26.
setting-height = Height
    .about = The number of rows, from 3 to 26.
setting-win = In a row
    .about = How many marks in a line win the game.
setting-level = Computer
level-random = Random
    .about = It plays anywhere. Good for a very first game.
level-easy = Easy
    .about = It tries to win, but often misses your threats.
level-medium = Medium
    .about = It blocks one threat, but not two at once.
level-hard = Hard
    .about = It looks ahead, and falls only for well-laid traps.
level-best = Best
    .about = As well as it can. On 3×3 it never loses.
setting-time = Thinking time
    .about = The most that Best, a tip or the values may take. Longer is stronger.
setting-first = First move
first-you = You
    .about = You start every game against the computer.
first-computer = Computer
    .about = The computer starts every game.
first-alternate = Alternate
    .about = You and the computer take turns to start.
setting-look = Look
look-classic = Classic
    .about = X and O, as on paper.
look-stones = Stones
    .about = Black and white stones on a wooden board.
look-ascii = ASCII
    .about = Plain characters, for terminals that draw the others badly.
setting-animate = Animation
animate-true = On
    .about = The computer pauses before its move, and a win lights up.
animate-false = Off
    .about = Everything shows at once.
setting-language = Language
language = English
    .about = The language of the screen.
wrong-choice = Choose 1, 2 or 3
nothing-to-continue = There is no unfinished game

## Playing
to-move = { $side } to move
your-move = Your move
thinking = Thinking
waiting = No answer
played = { $name } played { $cell }
you = You
computer = Computer
player = Player { $number }
draws = Draws
last-game = Last game: { $winner }
last-draw = drawn
keypad = Number keys
too-long = That is too long for a list of moves
not-your-turn = It is the computer's turn
nothing-to-undo = No move to take back
nothing-to-redo = No move to play again
no-computer = Sides can be changed only with the computer
main-line-only = The record has variations. This is its main line.
prompt = Move (like b2):
resign-confirm = Resign as { $side }?

## The end of a game
side-wins = { $side } wins
you-win = You win
computer-wins = Computer wins
draw = Draw
by-resignation = { $side } resigned
by-time = { $side } ran out of time
by-award = by the record's result
by-agreement = by agreement
practice = with help: practice
next-level = Next level: { $level }
choice-again = Play again
choice-mistakes = Look back

## Another engine: each fault reads on from its name
rival-absent = This game was against another engine. It goes on against Best.
rival-fault = { $name } { $fault }. The game is kept; Enter tries again.
rival-start = could not be started: { $detail }
rival-refused = refused: { $detail }
rival-exited = stopped running, with status { $status }
rival-killed = stopped running, on signal { $signal }
rival-hung = did not answer
rival-illegal = played an illegal move: { $detail }

## Coach
tip-pending = Looking for a good move...
tip-wins-now = { $cell } wins.
tip-wins = { $cell } wins within { moves }: it { $does }.
tip-wins-by-fours = { $cell } wins within { moves } by continuous fours: it { $does }.
tip-holds = { $cell } holds the draw: it { $does }.
tip-lost = { $other } can force a win within { moves }, whatever is played. { $cell } is worth a try: it { $does }, but that is not enough.
tip-guess = { $cell } is the engine's best guess, at { $percent }% for { $side }: it { $does }.
tip-expect = Expect { $cell } next.
nothing-to-explain = w shows the line behind a tip or a mistake. Press t for a tip.
sentences = { $first } { $second }

## What a move does: in five in a row, and in plain words for any other line
makes = makes { $shape }
shape-two = a two
    .plain = builds a line
shape-open-two = an open two
    .plain = builds a line
shape-three = a three
    .plain = builds a line
shape-open-three = an open three
    .plain = prepares two threats at once
shape-four = a four
    .plain = threatens to win
shape-double-three = a double three
    .plain = prepares two threats at once, on two lines
shape-four-three = a four-three
    .plain = threatens to win and prepares two more threats
shape-double-four = a double four
    .plain = makes two threats at once
shape-open-four = an open four
    .plain = makes two threats at once
shape-five = five in a row
    .plain = completes the line
blocks-four = blocks a four
    .plain = blocks { $other }'s line
stops-open-three = stops an open three
    .plain = stops { $other } from making two threats at once
stops-fork = stops a double four
    .plain = stops { $other } from making two threats at once
forestalls = denies { $other } { $shape }
    .plain = gets in { $other }'s way
does-both = { $first } and { $second }
does-little =
    { $count ->
        [0] fills a cell
        [one] starts 1 possible line
       *[other] starts { $count } possible lines
    }

## The line behind a tip or a mistake
why-best = What { $cell } leads to. { $verdict }.
why-punishment = What goes wrong after { $cell }. { $verdict }.
why-step = { $number }/{ $total }: { $side }'s { $cell } { $does }.

## Values
value-win = win { $count }
value-draw = draw
value-loss = loss
legend-win = wins
    .word = within { moves }
legend-draw = draws
    .word = with best play
legend-loss = loses
    .word = against best play
legend-wins-within = wins within { moves }
legend-open = not proved yet
legend-threat = { $other } threatens here
legend-guess = guess: { $percent }%
dead-draw = This game is a draw, whatever anyone plays

## Review
review-offer = Press ↑ to look for mistakes
review-position = Move { $number } of { $total }
review-before = Before move { $number }
review-pending = Looking through the game...
review-clean = No mistake found
review-count =
    { $count ->
        [one] 1 mistake: ↑↓ jump to it
       *[other] { $count } mistakes: ↑↓ jump to them
    }
mistake = Move { $number }, { $cell }, was a mistake by { $who }.
mistake-likely = Move { $number }, { $cell }, was likely a mistake by { $who }.
mistake-turning = Move { $number }, { $cell }, was a mistake by { $who }, and the turning point.
mistake-likely-turning = Move { $number }, { $cell }, by { $who }, was likely the turning point.
by-you = you
by-the-computer = the computer
played-loses-now = It loses: { $other } wins at { $cell }.
played-loses = It loses within { moves }: { $other }'s { $cell } { $does }.
played-draws = It only draws.
played-estimate = Chances fall to { $percent }%, as { $other }'s { $cell } { $does }.
better-estimate = { $cell } keeps { $percent }%: it { $does }.
child-missed-win = { $side } had two in a row here. Playing { $cell } would have won.
child-missed-block = { $other } had two in a row here. Blocking at { $cell } would have saved it.
child-missed-winning-block = { $other } had two in a row here. Blocking at { $cell } would even have won.
child-missed-fork = Playing { $cell } would have given { $side } two ways to win.
child-missed-way = Playing { $cell } would have led to a win.
child-allowed-fork = Now { $other } can get two ways to win. Playing { $cell } would have saved it.
verdict-hindsight = Hindsight: { $percent }% for { $side }
verdict-win = { $side } wins within { moves }
verdict-draw = A draw with best play
verdict-guess = Guess: { $percent }% for { $side }
analysis-win = { $side } to move. { $verdict }, starting with { $cell }.
analysis-draw = { $side } to move. { $verdict }; { $cell } holds it.
analysis-loss = { $side } to move. { $verdict }; { $cell } is the best try.
analysis-guess = { $side } to move; nothing is proved. { $verdict }, after { $cell }.
note-best = best
note-played = played
note-better = better

## Past games
games-reading = Reading the games...
games-none = No games yet
games-won = Won
games-practice = Won (practice)
games-lost = Lost
games-unfinished = Unfinished
games-rival = Another engine
    .about = The engine that was given with --opponent.
games-confirm = Delete this game for good?
record-title = Your record
    .brief = Record
record-won = Won
    .brief = Won
record-drawn = Drawn
    .brief = Draw
record-lost = Lost
    .brief = Lost
record-practice = Practice
    .brief = Practice

## Storage
games-not-saved = Games are not being saved: { $cause }
settings-not-saved = Settings are not being saved: { $cause }
game-unreadable = A saved game cannot be read, and is left as it is: { $cause }
game-not-deleted = The game was not deleted: { $cause }
no-home = there is no home folder
read-only = the file is read-only
not-toml = line { $line } is not valid TOML
not-utf-8 = the file must be saved as UTF-8 before it can be changed
bad-setting = { $key } must be one of { $values }
not-understood = { $text } is not understood
newer-format = it is in format { $format }, from a newer version of tictactoe

## Why a move or a record is refused
bad-move = move { $number }: { $reason }
taken = { $cell } is taken
off-board = { $cell } is off the board
after-the-end = { $cell } comes after the end of the game
not-a-cell = { $cell } is not a cell (write one like b2)
out-of-turn = it is { $side }'s turn, and no side may pass
after-overline = play goes on after { $length } in a row, so the game seems to be played under exactly { $win ->
        [5] five
       *[other] { $win }
    }, a rule that this game does not play
crowded-line = "{ $line }" is more than x,y,time; put each move on a line of its own
bracketed = { $cell } is in brackets, as a variation would be; give only the main line
bad-size = a board is N or WxH, with each side from 3 to 26
bad-win = the line to win must be from 3 to { $longest } on a { $size } board
record-too-large = it is larger than 1 MiB
record-too-deep = its variations are nested more than { $depth } deep
record-empty = it is empty
record-foreign = it is not a record that this game reads: those are SGF, Piskvork (.psq) and move lists such as "h8 i9"
record-truncated = the SGF is cut short
record-damaged = the SGF is damaged at "{ $text }"
record-run-on = { $property }[...] runs on into { $swallowed }]: it lacks its closing bracket, or the file is in a charset that CA does not name
record-several = it holds more than one game; put each in a file of its own
record-hidden-stones = it keeps stones in { $property }, a property of Gomoku Quest's that this game does not read
record-other-rule = it names the rule "{ $rule }", which this game does not play
record-no-size = it gives no board size; add one, such as --size 15
record-contradicted = { $flag } { $given } contradicts the record, which says { $found }
record-no-side = { $black } black and { $white } white set-up stones do not show whose move it is; add PL[B] or PL[W]
record-set-up-twice = { "[" }{ $point }] is set up twice, in different ways
record-two-winners = its set-up is impossible: both sides have a winning line
record-late-set-up = it sets up or removes stones in the middle of the game

## Keys: a word for the footer, and a phrase for the help
help = Help
goal = Take turns. The first to get { $win } in a row, across, down or diagonally, wins.
key-option = start
    .help = Play the computer, play a friend, or quit
key-choose = choose
    .help = Choose a line (also j, k and the wheel)
key-change = change
    .help = Change a setting (also h and l)
key-confirm = select
    .help = Do what the line says (or click it)
key-continue = continue
    .help = Continue the unfinished game played last
key-games = games
    .help = List past games
key-move = move
    .help = Move the cursor (also h, j, k, l)
key-place = place
    .help = Place your mark (also Space, or a click)
key-keypad = place
    .help = Place as on a number pad
key-prompt = type
    .help = Type a cell, or paste a list of moves
key-undo = undo
    .help = Take a move back
key-redo = redo
    .help = Bring back the move that you took back
key-tip = tip
    .help = Show a good move, and why
key-values = values
    .help = Show what each cell leads to
key-why = why
    .help = Play out the line behind a tip or a mistake
key-back = back
    .help = Go back to the opened game
key-line-step = step
    .help = Step through the line (also the wheel)
key-line-ends = first, last
    .help = Go to the start or the end of the line
key-line-other = other line
    .help = Switch between the played and the better move
key-line-close = back
    .help = Go back to the game (also Esc)
key-numbers = numbers
    .help = Number the moves on the board
key-sides = sides
    .help = Change sides with the computer
key-resign = resign
    .help = Give the game up
key-keep-playing = keep playing
    .help = Go on with the game
key-new = new
    .help = Start a new game
key-menu = menu
    .help = Go to the menu
key-again = play again
    .help = Play again (also n)
key-next-level = next level
    .help = Play the next level
key-step = review
    .help = Step through the game (also the wheel)
key-ends = first, last
    .help = Go to the start or the end of the game
key-jump = mistakes
    .help = Jump to just before a mistake
key-play-on = play on
    .help = Play on from here, as a new game
key-open = open
    .help = Open the game
key-page = page
    .help = Move by a page (also Home and End)
key-delete = delete
    .help = Delete the game
key-keep = keep
    .help = Keep it
key-submit = play
    .help = Play the move
key-erase = erase
    .help = Erase a character
key-close = close
    .help = Close this box
key-help = help
    .help = Show or hide this help
key-quit = quit
    .help = Quit (also Ctrl-C, or Esc when no box is open)
