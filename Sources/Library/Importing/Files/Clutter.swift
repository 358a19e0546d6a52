/// The files and folders in which other programs keep thumbnails, previews and deleted files. A plain
/// "Thumbnails" is not among them, since illustrators keep their sketches under that name.
enum Clutter {
  /// From Synology, QNAP, Netatalk, macOS, Windows, iTunes and Sony's cameras.
  private static let folders: Set<String> = [
    "@eadir", "#recycle", "#snapshot", "@recycle", "@recently-snapshot", "@__thumb", "@transcode",
    "network trash folder", "__macosx", "$recycle.bin", "recycler", "system volume information",
    "ipod photo cache", "thmbnl",
  ]
  /// Lightroom's previews.
  private static let folderExtensions: [String] = [".lrdata", ".lrcat-data"]
  /// By the ending of the folder that they lie in: the libraries of Apple's programs and of Capture One.
  private static let foldersInside: [String: Set<String>] = [
    ".photoslibrary": ["resources", "private", "scopes", "thumbnails", "previews"],
    ".photolibrary": ["thumbnails", "previews", "data"], ".aplibrary": ["thumbnails", "previews"],
    "captureone": ["cache"], ".cocatalog": ["cache"],
  ]
  /// The small copies that cameras and Synology write beside a video or a photo.
  private static let fileExtensions: Set<String> = ["thm", "lrv", "lrf", "lrprev"]
  private static let fileBeginnings: [String] = ["synophoto_", "synofile_thumb"]

  static func includes(folder name: String, in parent: String) -> Bool {
    let (name, parent) = (name.lowercased(), parent.lowercased())
    return folders.contains(name) || folderExtensions.contains(where: name.hasSuffix)
      || foldersInside.contains { parent.hasSuffix($0.key) && $0.value.contains(name) }
  }

  static func includes(file name: String) -> Bool {
    fileExtensions.contains(Titles.fileExtension(of: name))
      || fileBeginnings.contains(where: name.lowercased().hasPrefix)
  }
}
