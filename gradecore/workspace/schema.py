"""The workspace's tables. A released step is never edited: a change of format is a new step at the end."""

# Step n takes a workspace from version n - 1 to version n. Tables are Parquet, weights safetensors, the rest JSON.
MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE datasets (
            id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
            simulated INTEGER NOT NULL)""",
        # The newest version holds a data set's records. Older ones are what Undo goes back to.
        """CREATE TABLE versions (
            id INTEGER PRIMARY KEY AUTOINCREMENT, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
            made TEXT NOT NULL, change TEXT NOT NULL, fingerprint TEXT NOT NULL, settings TEXT NOT NULL,
            records BLOB NOT NULL)""",
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY AUTOINCREMENT, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
            kind TEXT NOT NULL, made TEXT NOT NULL, fingerprint TEXT NOT NULL, facts TEXT NOT NULL)""",
        """CREATE TABLE result_tables (
            result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE, name TEXT NOT NULL, content BLOB NOT NULL,
            PRIMARY KEY (result, name))""",
        # student is '' for a network that is shared by everyone.
        """CREATE TABLE weights (
            result INTEGER NOT NULL REFERENCES results ON DELETE CASCADE, student TEXT NOT NULL, content BLOB NOT NULL,
            PRIMARY KEY (result, student))""",
        """CREATE TABLE jobs (
            id INTEGER PRIMARY KEY AUTOINCREMENT, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
            kind TEXT NOT NULL, options TEXT NOT NULL, state TEXT NOT NULL, heartbeat REAL NOT NULL,
            done REAL NOT NULL DEFAULT 0, stage TEXT NOT NULL DEFAULT '', losses TEXT NOT NULL DEFAULT '[]',
            device TEXT NOT NULL DEFAULT '', advice TEXT NOT NULL DEFAULT '', error TEXT NOT NULL DEFAULT '')""",
        # kind is 'note' or 'action'. revision rises with each edit, so that a stale tab cannot overwrite a newer one.
        """CREATE TABLE notes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
            student TEXT NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL, owner TEXT NOT NULL DEFAULT '',
            review_date TEXT NOT NULL DEFAULT '', status TEXT NOT NULL DEFAULT '', exam TEXT NOT NULL DEFAULT '',
            made TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT 1)""",
        # Small choices. dataset is NULL for the whole workspace; student is '' unless the choice is about one.
        """CREATE TABLE choices (
            dataset INTEGER REFERENCES datasets ON DELETE CASCADE, student TEXT NOT NULL, name TEXT NOT NULL,
            value TEXT NOT NULL)""",
        "CREATE UNIQUE INDEX choice_key ON choices (ifnull(dataset, 0), name, student)",
    ],
]
