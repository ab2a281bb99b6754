-- Times are milliseconds since 1970. Values are JSON.
CREATE TABLE records (
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  version INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  expires INTEGER NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (kind, key)
);
CREATE INDEX records_by_expiry ON records (expires);

CREATE TABLE logs (
  id INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  key TEXT NOT NULL,
  last INTEGER NOT NULL,
  expires INTEGER NOT NULL,
  UNIQUE (kind, key)
);
CREATE TABLE entries (
  log INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
  number INTEGER NOT NULL,
  version INTEGER NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (log, number)
);

CREATE TABLE places (
  ticket INTEGER PRIMARY KEY,
  line TEXT NOT NULL,
  member TEXT NOT NULL,
  process INTEGER NOT NULL,
  expires INTEGER NOT NULL,
  UNIQUE (line, member)
);
