/// Library format 8, as the migration from format 7. It is released, and must never change.
enum Format8 {
  static let migration: String = """
    -- The boards. `item` is a picture's or a section's ID, or a note's own number. A picture keeps its
    -- row while it is in the trash or in another gallery, so that it comes back to its place.
    CREATE TABLE placements (
      gallery INTEGER NOT NULL REFERENCES galleries ON DELETE CASCADE,
      kind TEXT NOT NULL CHECK (kind IN ('picture', 'note', 'frame')),
      item INTEGER NOT NULL,
      x REAL NOT NULL,
      y REAL NOT NULL,
      size REAL NOT NULL,
      angle REAL NOT NULL,
      layer INTEGER NOT NULL,
      opacity REAL NOT NULL,
      is_grey INTEGER NOT NULL,
      text TEXT,
      PRIMARY KEY (gallery, kind, item)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX placements_by_picture ON placements (item) WHERE kind = 'picture';
    CREATE TRIGGER placements_removed AFTER DELETE ON pictures BEGIN
      DELETE FROM placements WHERE kind = 'picture' AND item = old.id;
    END;

    -- The galleries whose boards changed.
    ALTER TABLE changes ADD COLUMN boards BLOB DEFAULT x'';

    -- The imports of other applications' libraries.
    CREATE TABLE foreign_imports (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      state TEXT NOT NULL CHECK (state IN ('running', 'ended', 'undone')),
      path BLOB NOT NULL,
      name TEXT,
      root INTEGER REFERENCES galleries ON DELETE CASCADE,
      takes_locked INTEGER NOT NULL DEFAULT 0
    ) STRICT;

    -- What those imports made, by the source's own IDs: the picture of an item in a folder or, where `item`
    -- is empty, the gallery of a folder. A row outlives what it names, which so is not imported again.
    CREATE TABLE foreign_items (
      root INTEGER NOT NULL REFERENCES galleries ON DELETE CASCADE,
      item TEXT NOT NULL,
      folder TEXT NOT NULL,
      import INTEGER NOT NULL,
      made INTEGER NOT NULL,
      PRIMARY KEY (root, item, folder)
    ) STRICT, WITHOUT ROWID;

    -- One row, which tells this library's copies from other libraries. Where there are pictures it does not
    -- go by chance, so that every copy of an older library gets the same.
    CREATE TABLE identity (number INTEGER NOT NULL) STRICT;
    INSERT INTO identity SELECT coalesce(min(added_at), random()) FROM pictures;

    -- A number by chance for each time that the library was copied. One that has a copy's latest descends from it.
    CREATE TABLE copy_tokens (token INTEGER NOT NULL) STRICT;

    DROP TRIGGER refuse_older_writers;
    CREATE TRIGGER refuse_older_writers BEFORE INSERT ON changes WHEN new.writer_format < 8 BEGIN
      SELECT RAISE(ABORT, 'a newer Salon has upgraded this library; start Salon again');
    END;
    """
}
