-- Version 1 of the club's database. Times are whole seconds from 1970.

-- The index of the games' files

CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY,            -- the file's name, without .json
    stamp TEXT NOT NULL,            -- of the file, when it was indexed
    summary BLOB,                   -- JSON; of the backup if the file is damaged, and NULL if that is too
    fault TEXT,                     -- why the file can't be read
    host TEXT,
    finished INTEGER NOT NULL,
    has_open_seat INTEGER NOT NULL,
    is_computers_move INTEGER NOT NULL,
    waiting_since INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS unfinished_games ON games (has_open_seat, waiting_since) WHERE NOT finished;
CREATE INDEX IF NOT EXISTS damaged_games ON games (id) WHERE fault IS NOT NULL;

-- Each member who has a game on their list, as a player, by invitation or, until it ends, having lost their seat.
CREATE TABLE IF NOT EXISTS listed_games (
    member TEXT NOT NULL,
    game TEXT NOT NULL,
    finished INTEGER NOT NULL,
    waiting_since INTEGER NOT NULL,
    PRIMARY KEY (game, member)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS listed_games_by_member ON listed_games (member, finished, waiting_since);

-- The club's own facts, such as its address.
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Chat that has been read

CREATE TABLE IF NOT EXISTS read_marks (
    member TEXT NOT NULL,
    game TEXT NOT NULL,
    length INTEGER NOT NULL,        -- of the chat, when it was read
    last_message BLOB NOT NULL,     -- JSON
    PRIMARY KEY (member, game)
) WITHOUT ROWID;

-- Invitations

CREATE TABLE IF NOT EXISTS invitations (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    code_hash TEXT NOT NULL UNIQUE,
    maker TEXT,                     -- NULL for the server's owner
    member TEXT,                    -- whose key it adds; NULL for a newcomer
    makes_organiser INTEGER NOT NULL,
    expires INTEGER NOT NULL
);

-- When each key last logged in, to the hour.
CREATE TABLE IF NOT EXISTS key_uses (
    member TEXT NOT NULL,
    key TEXT NOT NULL,              -- its fingerprint
    at INTEGER NOT NULL,
    PRIMARY KEY (member, key)
) WITHOUT ROWID;


-- Notices

CREATE TABLE IF NOT EXISTS subscriptions (
    member TEXT PRIMARY KEY,
    service TEXT NOT NULL,          -- its name in notices.toml
    address TEXT NOT NULL,
    wants_test INTEGER NOT NULL,
    tried_at INTEGER,
    failures INTEGER NOT NULL       -- in a row
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS notices (
    game TEXT NOT NULL,
    member TEXT NOT NULL,
    kind TEXT NOT NULL,
    occasion INTEGER NOT NULL,
    due INTEGER NOT NULL,
    queued_at INTEGER NOT NULL,
    is_news INTEGER NOT NULL,
    done INTEGER NOT NULL,
    PRIMARY KEY (game, member, kind)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS unsent_notices ON notices (member, due) WHERE NOT done;

-- Each member's messages of the last day, for the limits on them.
CREATE TABLE IF NOT EXISTS recent_messages (member TEXT NOT NULL, is_test INTEGER NOT NULL, sent_at INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS recent_messages_by_member ON recent_messages (member);


-- Results and ratings

CREATE TABLE IF NOT EXISTS results (
    id TEXT PRIMARY KEY,            -- as in games
    game TEXT NOT NULL,             -- which of Maproom's games it is
    ended INTEGER NOT NULL,
    is_rated INTEGER NOT NULL,
    awaits_rating INTEGER NOT NULL,
    is_rematch INTEGER NOT NULL,
    data BLOB NOT NULL              -- JSON of the GameResult
);
CREATE INDEX IF NOT EXISTS results_by_date ON results (ended, id);
CREATE INDEX IF NOT EXISTS settled_results ON results (game, ended, id) WHERE is_rated AND NOT awaits_rating;
CREATE INDEX IF NOT EXISTS waiting_results ON results (ended, id) WHERE awaits_rating;

-- Each member of a finished game and, if it is rated, their standing after it.
CREATE TABLE IF NOT EXISTS result_players (
    member TEXT NOT NULL,
    result TEXT NOT NULL,
    game TEXT NOT NULL,
    ended INTEGER NOT NULL,
    points REAL,
    doubt REAL,
    won INTEGER,
    drawn INTEGER,
    lost INTEGER,
    change INTEGER,
    PRIMARY KEY (result, member)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS results_by_member ON result_players (member);
CREATE INDEX IF NOT EXISTS standings ON result_players (game, member, ended, result) WHERE points IS NOT NULL;

