/// Library format 2, as the migration from format 1. It is released, and must never change.
enum Format2 {
  static let migration: String = [setAsideOldTables, createTables, copyRows, createIndexes]
    .joined(separator: "\n")

  private static let setAsideOldTables: String = """
    DROP TRIGGER count_added;
    DROP TRIGGER count_removed;
    DROP TRIGGER count_moved;
    ALTER TABLE galleries RENAME TO old_galleries;
    ALTER TABLE pictures RENAME TO old_pictures;
    ALTER TABLE texts RENAME TO old_texts;
    """

  private static let createTables: String = """
    -- Times are microseconds since 1970.
    CREATE TABLE galleries (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      position BLOB NOT NULL UNIQUE,
      lifecycle TEXT NOT NULL DEFAULT 'live'
        CHECK (lifecycle IN ('live', 'trashed', 'undone', 'purged')),
      trashed_at INTEGER CHECK ((trashed_at IS NOT NULL) = (lifecycle = 'trashed')),
      -- The number of its live pictures, which triggers keep.
      count INTEGER NOT NULL DEFAULT 0
    ) STRICT;

    -- Narrow, and with one index of positions, so that moving thousands rewrites few pages.
    CREATE TABLE pictures (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      gallery INTEGER NOT NULL REFERENCES galleries,
      position BLOB NOT NULL,
      lifecycle TEXT NOT NULL DEFAULT 'live'
        CHECK (lifecycle IN ('live', 'trashed', 'undone', 'cancelled')),
      trashed_at INTEGER CHECK ((trashed_at IS NOT NULL) = (lifecycle = 'trashed')),
      state TEXT NOT NULL CHECK (state IN ('ready', 'loading', 'failed')),
      sha256 TEXT REFERENCES originals CHECK ((sha256 IS NOT NULL) = (state = 'ready')),
      -- Repeated from the original, so that a gallery opens from one index.
      aspect_ratio REAL NOT NULL,
      average_color INTEGER,
      added_at INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE texts (
      id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
      title TEXT NOT NULL,
      note TEXT NOT NULL DEFAULT '',
      source TEXT,
      page TEXT,
      -- A person chose the title or the note, so no import may overwrite or drop them.
      is_described INTEGER NOT NULL DEFAULT 0,
      search_text TEXT NOT NULL
    ) STRICT;

    -- One row for each picture that is loading or has failed.
    CREATE TABLE imports (
      id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
      -- The pictures of one drop have consecutive IDs, and this is the last of them.
      last_of_batch INTEGER NOT NULL,
      plan TEXT NOT NULL,
      failure_code TEXT,
      -- In place of a code, the translated text that format 1 stored.
      failure_message TEXT
    ) STRICT;

    -- Files in the staging directory that an import needs. Without an import, one is to be removed.
    CREATE TABLE spooled_files (
      name TEXT PRIMARY KEY,
      import INTEGER REFERENCES imports ON DELETE SET NULL
    ) STRICT, WITHOUT ROWID;

    -- Originals that were deleted for ever, and whose files are still to be removed.
    CREATE TABLE purged_originals (
      sha256 TEXT PRIMARY KEY,
      format TEXT NOT NULL,
      byte_count INTEGER
    ) STRICT, WITHOUT ROWID;

    -- The change feed: one row for each of the latest commits. A blob lists the IDs that changed,
    -- eight bytes each with the lowest first, and NULL stands for too many to list.
    CREATE TABLE changes (
      sequence INTEGER PRIMARY KEY,
      tiles BLOB,
      details BLOB,
      galleries BLOB
    ) STRICT;
    """

  /// In format 1, `trashed_at` was NULL for live, 0 for undone, -1 for a purged gallery, and a time
  /// for trashed or, while the picture was loading, for cancelled.
  private static let copyRows: String = """
    INSERT INTO galleries (id, name, position, lifecycle, trashed_at, count)
    SELECT id, name, position,
      CASE WHEN trashed_at IS NULL THEN 'live' WHEN trashed_at > 0 THEN 'trashed'
        WHEN trashed_at = 0 THEN 'undone' ELSE 'purged' END,
      CASE WHEN trashed_at > 0 THEN trashed_at END, count
    FROM old_galleries;

    INSERT INTO pictures
      (id, gallery, position, lifecycle, trashed_at, state, sha256, aspect_ratio, average_color, added_at)
    SELECT id, gallery, position,
      CASE WHEN trashed_at IS NULL THEN 'live' WHEN state = 'loading' THEN 'cancelled'
        WHEN trashed_at > 0 THEN 'trashed' ELSE 'undone' END,
      CASE WHEN trashed_at > 0 AND state != 'loading' THEN trashed_at END,
      state, sha256, aspect_ratio, average_color, added_at
    FROM old_pictures;

    INSERT INTO texts (id, title, note, source, page, is_described, search_text)
    SELECT id, title, note, source, page, is_described, search_text FROM old_texts;

    INSERT INTO imports (id, last_of_batch, plan, failure_message)
    SELECT id, last_of_batch, coalesce(plan, ''), CASE WHEN state = 'failed' THEN error END
    FROM (SELECT id, state, max(id) OVER (PARTITION BY added_at) AS last_of_batch FROM old_pictures)
      JOIN old_texts USING (id)
    WHERE state != 'ready';

    INSERT OR IGNORE INTO spooled_files (name, import)
    SELECT node.atom, imports.id
    FROM imports, json_tree(CASE WHEN json_valid(plan) THEN plan ELSE '{}' END) AS node
    WHERE node.type = 'text' AND node.fullkey LIKE '$.candidates[%].spooled.%';

    INSERT INTO purged_originals (sha256, format) SELECT sha256, format FROM discarded;

    -- The old counters go on, so that no ID is ever given out twice.
    DELETE FROM sqlite_sequence WHERE name IN ('galleries', 'pictures');
    UPDATE sqlite_sequence SET name = substr(name, 5) WHERE name IN ('old_galleries', 'old_pictures');

    DROP TABLE old_texts;
    DROP TABLE old_pictures;
    DROP TABLE old_galleries;
    DROP TABLE discarded;
    """

  private static let createIndexes: String = """
    CREATE UNIQUE INDEX live_gallery_names ON galleries (name) WHERE lifecycle = 'live';
    CREATE INDEX tiles ON pictures (gallery, position, lifecycle, state, aspect_ratio, average_color);
    CREATE INDEX pictures_by_original ON pictures (sha256, gallery);
    CREATE INDEX trashed_pictures ON pictures (trashed_at) WHERE lifecycle = 'trashed';
    CREATE INDEX hidden_pictures ON pictures (id) WHERE lifecycle IN ('undone', 'cancelled');
    CREATE INDEX search ON texts (id, search_text);
    CREATE INDEX spooled_files_by_import ON spooled_files (import);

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
}
