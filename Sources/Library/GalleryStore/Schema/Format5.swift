/// Library format 5, as the migration from format 4. It is released, and must never change.
enum Format5 {
  static let migration: String = """
    -- The stored file's extension, if its format has no single one.
    ALTER TABLE originals ADD COLUMN extension TEXT;
    ALTER TABLE purged_originals ADD COLUMN extension TEXT;
    ALTER TABLE originals ADD COLUMN page_count INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE originals ADD COLUMN milliseconds INTEGER;
    ALTER TABLE originals ADD COLUMN quarter_turns INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE originals ADD COLUMN caveat TEXT;
    ALTER TABLE originals ADD COLUMN recipe INTEGER NOT NULL DEFAULT 1;

    -- What is written in an original or in its sidecars. Most originals from the web have no row.
    CREATE TABLE metadata (
      original INTEGER PRIMARY KEY REFERENCES originals ON DELETE CASCADE,
      json TEXT NOT NULL,
      has_labels INTEGER NOT NULL
    ) STRICT;

    -- The addresses of larger copies that could not be had, one a line.
    CREATE TABLE larger_copies (
      original INTEGER PRIMARY KEY REFERENCES originals ON DELETE CASCADE,
      addresses TEXT NOT NULL
    ) STRICT;

    -- The originals whose facts and metadata are still to be read from their files.
    CREATE TABLE unread_originals (
      original INTEGER PRIMARY KEY REFERENCES originals ON DELETE CASCADE
    ) STRICT;
    INSERT INTO unread_originals SELECT id FROM originals;

    DROP TRIGGER refuse_older_writers;
    CREATE TRIGGER refuse_older_writers BEFORE INSERT ON changes WHEN new.writer_format < 5 BEGIN
      SELECT RAISE(ABORT, 'a newer Salon has upgraded this library; start Salon again');
    END;
    """
}
