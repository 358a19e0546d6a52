import GLibBridge
import GalleryStore
import Localization
import Texts

extension LibraryCopyError: Explainable {
  package var explanation: String {
    switch self {
    case .insideLibrary(let folder): tr("\(folder) is the library itself, or lies inside it.")
    case .noParent(let folder): tr("There is no folder \(folder). Is its disk mounted?")
    case .occupied(let folder):
      tr("\(folder) holds something other than a backup. Choose a new or empty folder.")
    case .ofAnotherLibrary(let folder): tr("\(folder) holds the backup of another library.")
    case .changed(let folder): tr("The backup in \(folder) has changes that this library lacks.")
    case .inUse(let folder): tr("Another Salon has the backup in \(folder) open. Close it first.")
    case .noRoom(let folder, let needed, let free):
      tr(
        "It needs \(Readable.size(bytes: needed)), and \(folder) has only \(Readable.size(bytes: free)) free."
      )
    case .unfaithful(let file):
      tr("\(file) did not read back as it was written. That disk may be failing.")
    }
  }
}

extension LibraryCopy.Report {
  package var summary: String {
    let size = Readable.size(bytes: copiedBytes)
    return sentences(
      tr(
        originalCount - faults.count, "The backup holds {n} original.",
        "The backup holds {n} originals."),
      copiedCount == 0
        ? tr("None was new.")
        : tr(copiedCount, "{n} was copied now (\(size)).", "{n} were copied now (\(size))."))
  }

  /// A line for each picture that the backup lacks.
  package var problems: [String] {
    let lost = faults.map {
      sentences(tr("“\($0.title.shortened(to: 80))” was not backed up."), explain($0.fault))
    }
    guard unfinishedCount > 0 else { return lost }
    return lost + [
      tr(
        unfinishedCount, "{n} picture that was still being added is not in the backup.",
        "{n} pictures that were still being added are not in the backup.")
    ]
  }

  /// What the user should know of a backup that worked.
  package var remarks: [String] {
    [
      setAside.map { tr("The backup’s earlier database was set aside in \($0).") },
      replacedCount == 0
        ? nil
        : tr(
          replacedCount, "{n} file of the backup was damaged, and has been replaced.",
          "{n} files of the backup were damaged, and have been replaced."),
      isOnSameDisk
        ? tr(
          "The backup is on the same disk as the library, so a failure of that disk would destroy both."
        ) : nil,
    ].compactMap { $0 }
  }
}
