import FoundationEssentials
import GLibBridge
import SQLiteBridge

/// Library format 4, as the migration from format 3. It is released, and must never change.
enum Format4 {
  static let migration: String = [
    numberOriginals, rebuildPictures, addTags, tagFromNotes, addStructure, lockOutOlderWriters,
  ]
  .joined(separator: "\n")

  /// Defines the functions that the migration calls.
  static func prepare(_ database: Database) throws {
    try database.defineFunction("case_folded") { $0.caseFolded }
    try database.defineFunction("tags_in_note") {
      String(decoding: try JSONEncoder().encode(NoteTags.all(in: $0)), as: UTF8.self)
    }
  }

  private static let numberOriginals: String = """
    CREATE TABLE new_originals (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      sha256 TEXT NOT NULL UNIQUE,
      stars INTEGER NOT NULL DEFAULT 0 CHECK (stars BETWEEN 0 AND 5),
      flag TEXT NOT NULL DEFAULT 'none' CHECK (flag IN ('none', 'pick', 'reject')),
      byte_count INTEGER NOT NULL,
      format TEXT NOT NULL,
      width INTEGER NOT NULL,
      height INTEGER NOT NULL,
      frame_count INTEGER NOT NULL,
      has_alpha INTEGER NOT NULL,
      average_color INTEGER NOT NULL,
      taken_at TEXT,
      -- The URI of the file that it was copied from, for fetching it again.
      origin TEXT
    ) STRICT;
    -- Pictures that came together get neighbouring rows, so that marking them writes few pages.
    INSERT INTO new_originals (sha256, byte_count, format, width, height, frame_count, has_alpha,
        average_color, taken_at, origin)
      SELECT sha256, byte_count, format, width, height, frame_count, has_alpha, average_color,
        taken_at, origin
      FROM originals ORDER BY (SELECT min(id) FROM pictures WHERE sha256 = originals.sha256);
    DROP TABLE originals;
    ALTER TABLE new_originals RENAME TO originals;

    ALTER TABLE changes ADD COLUMN originals BLOB DEFAULT x'';
    """

  /// A column's foreign key cannot be altered, and `sha256` is no longer the originals' primary key.
  private static let rebuildPictures: String = """
    CREATE TABLE new_pictures (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      gallery INTEGER NOT NULL REFERENCES galleries,
      position BLOB NOT NULL,
      lifecycle TEXT NOT NULL DEFAULT 'live'
        CHECK (lifecycle IN ('live', 'trashed', 'undone', 'cancelled')),
      trashed_at INTEGER CHECK ((trashed_at IS NOT NULL) = (lifecycle = 'trashed')),
      state TEXT NOT NULL CHECK (state IN ('ready', 'loading', 'failed')),
      sha256 TEXT REFERENCES originals (sha256) CHECK ((sha256 IS NOT NULL) = (state = 'ready')),
      -- Repeated from the original, so that a gallery opens and is filtered without looking it up.
      original INTEGER,
      aspect_ratio REAL NOT NULL,
      average_color INTEGER,
      added_at INTEGER NOT NULL
    ) STRICT;

    INSERT INTO new_pictures
    SELECT id, gallery, position, lifecycle, trashed_at, state, sha256,
      (SELECT id FROM originals WHERE sha256 = pictures.sha256), aspect_ratio, average_color, added_at
    FROM pictures;

    -- The old counter goes on, so that no ID is ever given out twice.
    DELETE FROM sqlite_sequence WHERE name = 'new_pictures';
    UPDATE sqlite_sequence SET name = 'new_pictures' WHERE name = 'pictures';
    DROP TABLE pictures;
    ALTER TABLE new_pictures RENAME TO pictures;

    CREATE INDEX tiles ON pictures (gallery, position, lifecycle, state, aspect_ratio, average_color);
    CREATE INDEX pictures_by_original ON pictures (sha256, gallery);
    CREATE INDEX trashed_pictures ON pictures (trashed_at) WHERE lifecycle = 'trashed';
    CREATE INDEX hidden_pictures ON pictures (id) WHERE lifecycle IN ('undone', 'cancelled');

    CREATE TRIGGER count_added AFTER INSERT ON pictures WHEN new.lifecycle = 'live' BEGIN
      UPDATE galleries SET count = count + 1 WHERE id = new.gallery;
    END;
    CREATE TRIGGER count_removed AFTER DELETE ON pictures WHEN old.lifecycle = 'live' BEGIN
      UPDATE galleries SET count = count - 1 WHERE id = old.gallery;
    END;
    CREATE TRIGGER count_moved AFTER UPDATE OF gallery, lifecycle ON pictures BEGIN
      UPDATE galleries SET count = count - 1 WHERE id = old.gallery AND old.lifecycle = 'live';
      UPDATE galleries SET count = count + 1 WHERE id = new.gallery AND new.lifecycle = 'live';
    END;
    """

  private static let addTags: String = """
    -- A tag is deleted with its last tagging.
    CREATE TABLE tags (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      folded_name TEXT NOT NULL UNIQUE
    ) STRICT;

    CREATE TABLE taggings (
      tag INTEGER NOT NULL REFERENCES tags,
      original INTEGER NOT NULL REFERENCES originals ON DELETE CASCADE,
      PRIMARY KEY (tag, original)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX taggings_by_original ON taggings (original);

    -- The marks that the original gets once it has loaded, as JSON.
    ALTER TABLE imports ADD COLUMN marks TEXT;
    """

  private static let tagFromNotes: String = """
    CREATE TEMP TABLE found_tags AS
      SELECT original, word.value AS name, case_folded(word.value) AS folded_name
      FROM texts JOIN pictures USING (id), json_each(tags_in_note(note)) AS word
      WHERE note != '' AND original IS NOT NULL AND lifecycle IN ('live', 'trashed')
      ORDER BY pictures.id;
    INSERT OR IGNORE INTO tags (name, folded_name)
      SELECT name, folded_name FROM found_tags ORDER BY rowid;
    INSERT OR IGNORE INTO taggings (tag, original)
      SELECT tags.id, original FROM found_tags JOIN tags USING (folded_name);
    DROP TABLE found_tags;

    UPDATE imports SET marks = (
      SELECT json_object('stars', 0, 'flag', 'none', 'tags', json(tags_in_note(note)))
      FROM texts WHERE id = imports.id AND tags_in_note(note) != '[]');
    """

  private static let addStructure: String = """
    ALTER TABLE galleries ADD COLUMN parent INTEGER REFERENCES galleries;
    -- The ancestor that it went to the trash with.
    ALTER TABLE galleries ADD COLUMN trashed_with INTEGER;
    -- A picture's ID. It counts only while that picture is live and in the gallery.
    ALTER TABLE galleries ADD COLUMN chosen_cover INTEGER;
    ALTER TABLE galleries ADD COLUMN query TEXT;
    DROP INDEX live_gallery_names;
    CREATE UNIQUE INDEX live_gallery_names ON galleries (name, coalesce(parent, 0))
      WHERE lifecycle = 'live';
    CREATE INDEX galleries_by_parent ON galleries (parent);

    -- A heading's position lies among those of its gallery's pictures.
    CREATE TABLE sections (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      gallery INTEGER NOT NULL REFERENCES galleries ON DELETE CASCADE,
      position BLOB NOT NULL,
      name TEXT NOT NULL,
      is_folded INTEGER NOT NULL DEFAULT 0,
      UNIQUE (gallery, position)
    ) STRICT;

    -- The galleries whose sections changed.
    ALTER TABLE changes ADD COLUMN outlines BLOB DEFAULT x'';
    """

  /// An older Salon that had the library open before the upgrade would write rows without the new columns.
  private static let lockOutOlderWriters: String = """
    -- The format that the program which made the commit knows.
    ALTER TABLE changes ADD COLUMN writer_format INTEGER NOT NULL DEFAULT 3;
    CREATE TRIGGER refuse_older_writers BEFORE INSERT ON changes WHEN new.writer_format < 4 BEGIN
      SELECT RAISE(ABORT, 'a newer Salon has upgraded this library; start Salon again');
    END;
    """

}
