//! The parsers, and real connections over loopback.

use std::{
    io::{Read, Write},
    net::{Ipv4Addr, TcpStream},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use proptest::prelude::*;
use rand::RngExt;

use super::{
    channel::{Channel, Handshake, VERSION},
    invitation::Secret,
    *,
};
use crate::game::testing::{cases, mangled, rng};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

const MESSAGES: [&str; 8] = [
    "hello 7 -\nBo",
    "hello 7 12\n",
    "start 3 host draw\n(;FF[4]GM[4]CA[UTF-8]AP[tictactoe:0.1.0]SZ[9]RU[Renju]PB[Ada]TTC[B]TTG[6]PW[Bo]TTV[2]TTK[5]TTT[5+3]TTB[10]TTW[20]TTS[settled]TTO[3]\n;B[ee];W[ff];B[gg];W[aa])\n",
    "in-step 1000 2000",
    "ask 1 2 move 3 h8",
    "ask 1 2 take O",
    "did guest 5 6 propose undo",
    "bye left",
];

#[test]
fn messages_are_written_as_they_are_read() {
    for text in MESSAGES.map(|text| text.replace("0.1.0", env!("CARGO_PKG_VERSION"))) {
        assert_eq!(Message::parse(&text).unwrap().to_string(), text);
    }
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn a_mangled_message_is_refused_or_is_plain_and_stable(text in mangled(&MESSAGES)) {
        if let Some(message) = Message::parse(&text) {
            let written = message.to_string();
            prop_assert!(!written.contains(|c: char| c.is_control() && c != '\n'));
            prop_assert_eq!(Message::parse(&written).map(|again| again.to_string()), Some(written));
        }
    }

    #[test]
    fn any_text_is_an_invitation_or_is_refused(text in "(tictactoe join )?[\\[\\]a-f0-9:./é ]{0,20}(:1/[0-9a-f+é]{22,26})?") {
        if let Ok(invitation) = text.parse::<Invitation>() {
            prop_assert_eq!(invitation.to_string().parse(), Ok(invitation));
        }
    }
}

#[test]
fn an_invitation_is_read_as_people_paste_it() {
    let secret = Secret::fresh().unwrap();
    for address in ["192.168.1.5:7433", "[fd00::1]:7433"] {
        let invitation = Invitation::new(address.parse().unwrap(), secret);
        let line = invitation.to_string();
        let (start, end) = line.split_at(40);
        for pasted in [
            line.replace("tictactoe join ", ""),
            line.to_uppercase(),
            format!("Come and play: `{line}`.\n"),
            format!("│ {start} │\n│ {end} │"),
        ] {
            assert_eq!(pasted.parse().as_ref(), Ok(&invitation), "{pasted}");
        }
        assert_eq!(line[..line.len() - 3].parse::<Invitation>(), Err(ParseInvitationError::Secret));
    }
    assert_ne!(secret, Secret::fresh().unwrap());
}

fn host() -> (Network, Receiver<News>, Invitation) {
    let (sender, news) = mpsc::channel();
    let binding = Binding { address: Some(Ipv4Addr::LOCALHOST.into()), port: Some(0) };
    let mut network = Network::new(binding, move |_, told| _ = sender.send(told));
    network.obey(Order::Host(1));
    let Ok(News::Ready(_, mut invitations)) = news.recv_timeout(PATIENCE) else {
        panic!("no host")
    };
    (network, news, invitations.remove(0))
}

/// The host's next news must be of this connection.
fn join(invitation: &Invitation, news: &Receiver<News>) -> (Channel, ConnectionId) {
    let channel = dialler::call(invitation, VERSION).unwrap();
    let Ok(News::Connected(id)) = news.recv_timeout(PATIENCE) else { panic!("no connection") };
    (channel, id)
}

#[test]
fn strangers_learn_nothing_and_keep_nobody_out() {
    let (mut network, news, invitation) = host();
    let connect = || TcpStream::connect(&invitation.address).unwrap();
    let idle: Vec<_> = (0..200).map(|_| connect()).collect();
    for seed in 0..20 {
        let (mut stranger, mut noise, mut answer) = (connect(), [0; 200], Vec::new());
        rng(seed).fill(&mut noise);
        noise[0] *= (seed % 2) as u8;
        stranger.write_all(&noise).unwrap();
        _ = stranger.read_to_end(&mut answer);
        assert!(answer.is_empty());
    }
    let wrong = Invitation { secret: Secret::fresh().unwrap(), ..invitation.clone() };
    assert_eq!(dialler::call(&wrong, VERSION).err(), Some(Loss::NotAccepted));
    // As far as someone gets who replays a greeting.
    let replayer = connect();
    Handshake::new(invitation.secret, false).unwrap().greet(&replayer, VERSION).unwrap();

    let (friend, id) = join(&invitation, &news);
    friend.send("bye left");
    assert_eq!(news.recv_timeout(PATIENCE), Ok(News::Heard(id, Message::Bye(Goodbye::Left))));
    drop(idle);
    network.obey(Order::Leave);
    assert!(TcpStream::connect(&invitation.address).is_err());
}

#[test]
fn different_versions_say_so() {
    let (_network, news, invitation) = host();
    assert_eq!(dialler::call(&invitation, VERSION + 1).err(), Some(Loss::Version(VERSION)));
    assert_eq!(news.recv_timeout(PATIENCE), Ok(News::Failed(Loss::Version(VERSION + 1))));
}

#[test]
fn nonsense_a_flood_tampering_and_silence_each_end_the_connection() {
    let (_network, news, invitation) = host();
    let faults: [(fn(&Channel), _); _] = [
        (|friend| friend.send("checkmate"), Loss::Nonsense),
        (|friend| (0..5_000).for_each(|_| friend.send("")), Loss::Flood),
        (
            |friend| (&friend.stream).write_all(&[&[0, 20][..], &[1; 20]].concat()).unwrap(),
            Loss::Garbled,
        ),
        (|friend| (&friend.stream).write_all(&[0xff; 2]).unwrap(), Loss::Garbled),
        (|_| {}, Loss::Dropped),
    ];
    for (commit, loss) in faults {
        let (friend, id) = join(&invitation, &news);
        commit(&friend);
        assert_eq!(news.recv_timeout(PATIENCE), Ok(News::Lost(id, loss)));
    }
}
