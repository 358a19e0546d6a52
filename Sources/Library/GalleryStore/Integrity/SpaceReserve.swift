import Localization
import Posix

/// Disk space that is set aside for trashing and purging. Space comes back only after those are
/// recorded, which a full disk would refuse. Every call blocks.
struct SpaceReserve {
  /// Enough to open the database and to trash some hundreds of pictures.
  private static let reserveBytes: Int = 512 << 10
  /// What thumbnails are given up for, so that far larger deletions work too.
  private static let wantedBytes: Int = 16 << 20

  let location: LibraryLocation

  /// Sets the space aside, unless that is done already or the disk is nearly full.
  func refill() {
    do {
      guard try FileSystem.version(of: location.reserve)?.size != Self.reserveBytes,
        try FileSystem.room(at: location.root) > 4 * Self.reserveBytes
      else { return }
      try File(overwriting: location.reserve).allocate(Self.reserveBytes)
    } catch {
      Console.warn(tr("No space was set aside for emptying the trash."), because: error)
    }
  }

  /// Gives up the reserve, and then thumbnails until there is room.
  func release() throws {
    try FileSystem.remove(location.reserve)
    var removedBytes = 0
    for folder in try LibraryLocation.hashFolders(in: location.thumbnails) {
      // A cache on another disk frees nothing here, so no more than `wantedBytes` of it is removed.
      guard removedBytes < Self.wantedBytes,
        try FileSystem.room(at: location.root) < Self.wantedBytes
      else { return }
      for file in try FileSystem.entries(of: folder) where LibraryLocation.isNamedByHash(file) {
        removedBytes += try FileSystem.version(of: file)?.size ?? 0
        FileSystem.removeOrWarn(file)
      }
    }
  }
}
