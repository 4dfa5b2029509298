//! Names, clocks and a friend on another machine, as keys reach them.

use super::{testing::Driver, *};
use crate::{
    game::{DrawBy, Outcome, WinBy},
    net::{ConnectionId, Loss, News, Order, Proposal},
    record::{Given, sgf},
    settings::{Setting, Timing},
};

fn with_clock(control: &str) -> Settings {
    Settings { clock: control.parse().unwrap(), ..Settings::default() }
}

fn record(driver: &Driver) -> &Record {
    driver.app.session().unwrap().record()
}

fn left(record: &Record) -> [u128; 2] {
    Player::BOTH.map(|player| record.clocks.unwrap().left(player).as_millis())
}

fn saved(driver: &Driver) -> Record {
    let text = driver.saves[driver.saves.keys().max().unwrap()].to_string();
    sgf::parse(&text, Given::default()).unwrap()
}

#[test]
fn time_controls_are_read_and_written() {
    for (text, written) in
        [("5+3", "5+3"), ("0.05", "0.05+0"), (" 1.5 + 0.5", "1.5+0.5"), ("OFF", "off")]
    {
        assert_eq!(text.parse::<Timing>().unwrap().to_string(), written);
    }
    let least: Timing = "0.0000001+0".parse().unwrap();
    assert_eq!(least.to_string().parse(), Ok(least));
    for text in ["", "0+3", "-1+0", "5+-1", "5+", "inf", "NaN+1", "1e30", "5+3+1"] {
        assert!(text.parse::<Timing>().is_err(), "{text}");
    }
}

#[test]
fn names_are_remembered_and_saved_and_friends_take_turns_to_start() {
    let mut driver = Driver::new(Settings { first: First::Alternate, ..Settings::default() });
    driver.press("↑⏎Ada [1], Bo⏎25n5");
    let names = "Ada [1], Bo".parse().unwrap();
    assert!(driver.requests.contains(&Request::Remember(Setting::Names(names))));
    let seats = saved(&driver).seats;
    assert_eq!((seats.names, seats.player(Mark::X)), (names, Player::Two));
    assert_eq!(record(driver.press("n")).seats.player(Mark::X), Player::One);
}

#[test]
fn a_mistyped_invitation_or_name_stays_to_be_mended() {
    for (keys, typed) in [("f2", "127.0.0.1:7433/9f0"), ("↑⏎", "Ada,Bo,Cy")] {
        let mut driver = Driver::on(Rules::CLASSIC);
        let app = &driver.press(keys).press(typed).press("⏎").app;
        assert!(app.notice.is_some());
        std::assert_matches!(&app.overlay, Some(Overlay::Field(_, text)) if text == typed);
    }
}

#[test]
fn a_draw_needs_a_friend_and_their_yes() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(driver.press("1d").app.notice, Some(Notice::NoFriend));
    assert!(!record(driver.press("m25dn")).game.is_over());
    assert_eq!(saved(driver.press("dy")).game.outcome(), Some(Outcome::Draw(DrawBy::Agreement)));
}

#[test]
fn a_clock_starts_after_the_first_moves_and_running_out_loses() {
    let mut driver = Driver::new(with_clock("0.1+2"));
    driver.press("2").wait(9_000).press("5").wait(9_000).press("1");
    assert_eq!(left(record(&driver)), [6_000, 6_000]);
    driver.wait(1_500).press("9").wait(5_999);
    assert_eq!(left(record(&driver)), [6_500, 1]);
    assert_eq!(driver.app.wake_at(), Some(Duration::from_millis(25_500)));
    assert_eq!(saved(driver.wait(1)).game.outcome(), Some(Outcome::Win(Mark::X, WinBy::Time)));
    assert!(!record(driver.press("u").wait(9_000)).game.is_over());
    assert_eq!(driver.app.notice, Some(Notice::ClocksGo));
    assert_eq!(left(&saved(driver.press("r"))), [6_500, 0]);
    assert_eq!(record(driver.press("u3")).clocks, None);
}

#[test]
fn a_local_clock_stops_while_the_game_is_away_and_is_saved_as_it_stands() {
    let mut driver = Driver::new(with_clock("1+0"));
    driver.press("251").wait(1_000).sleep(99_000).press("a").wait(99_000).press("a").wait(2_000);
    assert_eq!(left(&saved(driver.send(Event::Closing))), [57_000, 60_000]);
    assert_eq!(left(&saved(driver.wait(500).press("m"))), [56_500, 60_000]);
}

#[test]
fn the_computer_is_given_its_clock_and_does_not_pay_for_the_pause() {
    let mut driver = Driver::new(Settings { rules: Rules::GOMOKU, ..with_clock("1+2") });
    driver.press("1:a1⏎");
    assert_eq!(driver.job.as_ref().unwrap().clock, None);
    driver.press("‥").wait(330).press(":a2⏎");
    assert_eq!(driver.job.as_ref().unwrap().clock.unwrap().left, Duration::from_secs(60));
    driver.wait(100).press("‥").wait(230);
    assert_eq!(left(record(&driver)), [62_000, 61_900]);
}

/// A host and a guest, whose messages pass when the test says.
struct Friends([Driver; 2]);

impl Friends {
    const WIRE: ConnectionId = ConnectionId(0);

    fn new(settings: Settings) -> Self {
        let mut friends = Self([Driver::new(settings), Driver::on(Rules::GOMOKU)]);
        friends.0[0].press("f1").hear(News::Ready(10, Vec::new()));
        friends.0[1].paste("tictactoe join localhost:1/0123456789abcdef01234567");
        friends.0[1].hear(News::Connected(Self::WIRE));
        friends.press("", "");
        friends
    }

    fn press(&mut self, host: &str, guest: &str) -> &mut [Driver; 2] {
        self.0[0].press(host);
        self.0[1].press(guest);
        for side in [0, 1, 0, 1, 0] {
            for order in std::mem::take(&mut self.0[side].orders) {
                if let Order::Send(_, message) = order {
                    self.0[1 - side].hear(News::Heard(Self::WIRE, message));
                }
            }
        }
        &mut self.0
    }

    fn moves(&self) -> String {
        assert_eq!(record(&self.0[0]).game, record(&self.0[1]).game);
        self.0[0].moves()
    }
}

#[test]
fn the_hosts_terms_decide_and_each_side_moves_only_for_itself() {
    let mut friends = Friends::new(with_clock("5+3"));
    assert_eq!(friends.press("", "1")[1].app.notice, Some(Notice::FriendsTurn));
    friends.press("59", "");
    friends.press("", ":a1 a2⏎1");
    assert_eq!(friends.moves(), "b2 a1");
    let [host, guest] = friends.0.each_ref().map(saved);
    assert_eq!(
        (guest.game, guest.seats, guest.clocks),
        (host.game, host.seats.turned(), host.clocks)
    );
}

#[test]
fn an_undo_a_draw_and_a_rematch_need_consent() {
    let mut friends = Friends::new(Settings::default());
    friends.press("5", "");
    friends.press("", "1");
    assert_eq!(friends.press("u", "")[1].app.proposal(), Some((Player::Two, Proposal::Undo)));
    assert_eq!(friends.press("", "n")[0].app.notice, Some(Notice::Declined));
    assert_eq!(friends.moves(), "b2 a1");
    friends.press("u", "");
    friends.press("", "y");
    assert_eq!(friends.moves(), "");
    friends.press("5d", "");
    friends.press("", "y");
    assert_eq!(friends.press("un", "")[1].app.context(), Context::Challenged);
    friends.press("", "n");
    friends.press("n", "");
    friends.press("", "y");
    friends.press("", "9");
    assert_eq!(friends.moves(), "c3");
    assert_eq!(friends.0.each_ref().map(|side| side.app.score.count(Winner::Nobody)), [1, 1]);
}

#[test]
fn the_coach_is_off_until_the_game_ends() {
    let mut friends = Friends::new(Settings::default());
    friends.press("5", "");
    for side in friends.press("tvwa", "tvwa") {
        assert!(side.job.is_none() && side.app.analysis.is_none());
    }
    for side in friends.press("", "xy") {
        assert!(side.press("↑").review_job.is_some() && side.press("a").app.analysis.is_some());
    }
}

#[test]
fn only_the_hosts_clock_ends_a_game() {
    let mut friends = Friends::new(with_clock("0.1+0"));
    friends.press("5", "");
    friends.press("", "1");
    let [host, guest] = friends.press("9", "");
    assert!(!record(guest.wait(60_000)).game.is_over());
    // The host's own suspension is not the guest's fault, but a lost connection is no rest.
    assert!(!record(host.sleep(60_000)).game.is_over());
    host.wait(6_000);
    friends.press("", "3");
    assert_eq!(friends.moves(), "b2 a1 c3");
    assert_eq!(record(&friends.0[1]).game.outcome(), Some(Outcome::Win(Mark::X, WinBy::Time)));
}

#[test]
fn nothing_listens_before_hosting_or_after_leaving() {
    let mut driver = Driver::on(Rules::CLASSIC);
    assert_eq!(driver.press("f⎋25m").orders, []);
    std::assert_matches!(driver.press("f⏎⎋").orders[..], [Order::Host(_), Order::Leave]);
    let mut friends = Friends::new(Settings::default());
    assert_eq!(friends.0[0].press("5m").orders.last(), Some(&Order::Leave));
    let [_, guest] = friends.press("", "");
    assert_eq!(guest.app.link.as_ref().unwrap().peer.status, crate::net::Status::Lost(Loss::Left));
    assert_eq!(
        (guest.press("1").moves(), &guest.app.notice),
        ("b2".into(), &Some(Notice::NotConnected))
    );
}

#[test]
fn an_undo_takes_the_increment_back() {
    let mut driver = Driver::new(with_clock("1+30"));
    assert_eq!(left(record(driver.press("2519u9u"))), [60_000; 2]);
    assert_eq!(left(record(driver.press("r"))), [90_000, 60_000]);
}

#[test]
fn a_guest_who_leaves_does_not_lose_on_time() {
    let mut friends = Friends::new(with_clock("0.1+0"));
    for (host, guest) in [("5", ""), ("", "1"), ("9", ""), ("", "m")] {
        friends.press(host, guest);
    }
    assert!(!record(friends.0[0].wait(60_000)).game.is_over());
}

#[test]
fn a_saved_game_gives_way_to_a_hosts_only_if_no_move_is_lost_unseen() {
    let remote = |moves| Record {
        remote_id: Some(1),
        ..Record::new(
            crate::game::testing::game("3", 3, moves),
            Seats::against(Seat::Remote, Mark::X),
        )
    };
    let own = remote("b2 a1 c3");
    let hosts = ["b2 a1 c3 a3", "b2 a1", "b2", "b2 a1 a3"].map(remote);
    assert_eq!(hosts.each_ref().map(|host| own.is_continued_by(host)), [true, true, false, false]);
    assert_eq!(own.unsent_move(&hosts[1]), "c3".parse().ok());
}
