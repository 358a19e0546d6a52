/// Library format 3, as the migration from format 2. It is released, and must never change.
enum Format3 {
  static let migration: String = """
    -- The pictures on the shelf. One that is not live keeps its row, and shows again if it returns.
    CREATE TABLE shelf (
      id INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
      position INTEGER NOT NULL
    ) STRICT;
    """
}
