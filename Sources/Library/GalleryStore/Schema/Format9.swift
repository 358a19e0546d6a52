/// Library format 9, as the migration from format 8. It is released, and must never change.
enum Format9 {
  static let migration: String = """
    -- For each run of three characters, the pictures whose `search_text` holds it.
    CREATE VIRTUAL TABLE trigrams USING fts5 (
      text, content = '', columnsize = 0, detail = none, tokenize = 'trigram case_sensitive 1');

    -- The pictures for which `trigrams` is out of date, with the text that it knows, if any.
    CREATE TABLE unindexed_texts (id INTEGER PRIMARY KEY, indexed_text TEXT) STRICT;

    -- FTS5 would end a text at a zero byte, so such a text is never indexed.
    INSERT INTO unindexed_texts (id) SELECT id FROM texts WHERE instr(CAST(search_text AS BLOB), x'00');
    INSERT INTO trigrams (rowid, text)
    SELECT id, search_text FROM texts WHERE id NOT IN (SELECT id FROM unindexed_texts);

    -- A row that is replaced fires no trigger as it goes, so this one looks for it.
    CREATE TRIGGER text_added BEFORE INSERT ON texts
    WHEN NOT EXISTS (SELECT 1 FROM unindexed_texts WHERE id = new.id) BEGIN
      INSERT INTO unindexed_texts VALUES (new.id, (SELECT search_text FROM texts WHERE id = new.id));
    END;
    CREATE TRIGGER text_changed AFTER UPDATE OF search_text ON texts
    WHEN NOT EXISTS (SELECT 1 FROM unindexed_texts WHERE id = old.id) BEGIN
      INSERT INTO unindexed_texts VALUES (old.id, old.search_text);
    END;
    CREATE TRIGGER text_removed AFTER DELETE ON texts
    WHEN NOT EXISTS (SELECT 1 FROM unindexed_texts WHERE id = old.id) BEGIN
      INSERT INTO unindexed_texts VALUES (old.id, old.search_text);
    END;

    ALTER TABLE changes ADD COLUMN has_tag_changes INTEGER NOT NULL DEFAULT 1;

    DROP TRIGGER refuse_older_writers;
    CREATE TRIGGER refuse_older_writers BEFORE INSERT ON changes WHEN new.writer_format < 9 BEGIN
      SELECT RAISE(ABORT, 'a newer Salon has upgraded this library; start Salon again');
    END;
    """
}
