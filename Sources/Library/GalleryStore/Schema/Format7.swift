/// Library format 7, as the migration from format 6. It is released, and must never change.
enum Format7 {
  static let migration: String = """
    -- The user has said that the originals of one verdict are no duplicates of each other.
    CREATE TABLE kept_apart (
      original INTEGER NOT NULL REFERENCES originals ON DELETE CASCADE,
      verdict INTEGER NOT NULL,
      PRIMARY KEY (original, verdict)
    ) STRICT, WITHOUT ROWID;

    DROP TRIGGER refuse_older_writers;
    CREATE TRIGGER refuse_older_writers BEFORE INSERT ON changes WHEN new.writer_format < 7 BEGIN
      SELECT RAISE(ABORT, 'a newer Salon has upgraded this library; start Salon again');
    END;
    """
}
