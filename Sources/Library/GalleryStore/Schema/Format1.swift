/// Library format 1, which every new library starts from too. It is released, and must never change.
enum Format1 {
  static let migration: String = """
    CREATE TABLE galleries (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      position BLOB NOT NULL UNIQUE,
      trashed_at INTEGER,
      -- Of its pictures that are not in the trash. The triggers below keep it.
      count INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE UNIQUE INDEX live_gallery_names ON galleries (name) WHERE trashed_at IS NULL;

    CREATE TABLE originals (
      sha256 TEXT PRIMARY KEY,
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
    ) STRICT, WITHOUT ROWID;

    -- Originals that were deleted for ever, and whose files are still to be removed.
    CREATE TABLE discarded (sha256 TEXT PRIMARY KEY, format TEXT NOT NULL) STRICT, WITHOUT ROWID;

    -- Narrow, and with one index of positions, so that moving thousands rewrites few pages.
    CREATE TABLE pictures (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      gallery INTEGER NOT NULL REFERENCES galleries,
      position BLOB NOT NULL,
      state TEXT NOT NULL CHECK (state IN ('ready', 'loading', 'failed')),
      sha256 TEXT REFERENCES originals CHECK ((sha256 IS NOT NULL) = (state = 'ready')),
      -- Repeated from the original, so that a gallery opens from one index.
      aspect_ratio REAL NOT NULL,
      average_color INTEGER,
      -- Times are microseconds since 1970. The pictures of one drop share theirs.
      added_at INTEGER NOT NULL,
      trashed_at INTEGER
    ) STRICT;
    CREATE INDEX tiles ON pictures (gallery, position, trashed_at, state, aspect_ratio, average_color);
    CREATE INDEX pictures_by_original ON pictures (sha256, gallery);
    CREATE INDEX loading_pictures ON pictures (id) WHERE state = 'loading';
    CREATE INDEX trashed_pictures ON pictures (trashed_at) WHERE trashed_at IS NOT NULL;

    CREATE TABLE texts (
      id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
      title TEXT NOT NULL,
      note TEXT NOT NULL DEFAULT '',
      -- The user has typed the title or the note, so no import may overwrite or drop them.
      is_described INTEGER NOT NULL DEFAULT 0,
      source TEXT,
      page TEXT,
      error TEXT,
      plan TEXT,
      search_text TEXT NOT NULL
    ) STRICT;
    CREATE INDEX search ON texts (id, search_text);

    CREATE TRIGGER count_added AFTER INSERT ON pictures WHEN new.trashed_at IS NULL BEGIN
      UPDATE galleries SET count = count + 1 WHERE id = new.gallery;
    END;
    CREATE TRIGGER count_removed AFTER DELETE ON pictures WHEN old.trashed_at IS NULL BEGIN
      UPDATE galleries SET count = count - 1 WHERE id = old.gallery;
    END;
    CREATE TRIGGER count_moved AFTER UPDATE OF gallery, trashed_at ON pictures BEGIN
      UPDATE galleries SET count = count - 1 WHERE id = old.gallery AND old.trashed_at IS NULL;
      UPDATE galleries SET count = count + 1 WHERE id = new.gallery AND new.trashed_at IS NULL;
    END;
    """
}
