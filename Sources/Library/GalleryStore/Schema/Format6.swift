/// Library format 6, as the migration from format 5. It is released, and must never change.
enum Format6 {
  static let migration: String = """
    -- A picture that is seen as its original is has no row. The crop is in pixels of the upright original.
    CREATE TABLE adjustments (
      id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
      turns INTEGER NOT NULL,
      is_flipped INTEGER NOT NULL,
      crop_x INTEGER,
      crop_y INTEGER,
      crop_width INTEGER,
      crop_height INTEGER
    ) STRICT;

    DROP TRIGGER refuse_older_writers;
    CREATE TRIGGER refuse_older_writers BEFORE INSERT ON changes WHEN new.writer_format < 6 BEGIN
      SELECT RAISE(ABORT, 'a newer Salon has upgraded this library; start Salon again');
    END;
    """
}
