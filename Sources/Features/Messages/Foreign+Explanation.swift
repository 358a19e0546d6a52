import Exchange
import GLibBridge
import GalleryStore
import Localization
import Texts

extension ForeignError: Explainable {
  package var explanation: String {
    switch self {
    case .notALibrary: tr("It is no Eagle library and no BeeRef file.")
    case .noDescription(let name): tr("Its \(name) is missing.")
    case .noFile: tr("Its file is missing.")
    case .severalLibraries:
      tr("It holds several Eagle libraries. Unpack it, and import one at a time.")
    case .newerBeeRef(let version):
      tr("It is in BeeRef’s format \(version), and Salon reads formats 1 and 2.")
    case .damagedBeeRef(let message): tr("The BeeRef file is damaged (\(message)).")
    case .impossiblePlace: tr("Its position or its scale is impossible.")
    }
  }
}

extension Omission {
  /// A line of its own, with the name and the reason.
  package var explanation: String {
    let name = name.withoutControlCharacters.shortened(to: 200)
    let leftOut = tr("“\(name)” was left out.")
    return switch reason {
    case .deleted: sentences(leftOut, tr("It is in Eagle’s trash."))
    case .noPicture: sentences(leftOut, tr("It is not a picture or video that Salon reads."))
    case .failed(let error): sentences(leftOut, explain(error))
    case .unread(let error): sentences(tr("The rest of “\(name)” was left out."), explain(error))
    case .locked(let count):
      tr(
        count, "The folder “\(name)” was left out with its {n} item, because it has a password.",
        "The folder “\(name)” was left out with its {n} items, because it has a password.")
    case .smartFolder:
      tr("The smart folder “\(name)” was left out, because Salon cannot search by its rules.")
    case .galleryGone(let count):
      tr(
        count,
        "{n} new item of “\(name)” was left out, because its gallery was moved to the trash.",
        "{n} new items of “\(name)” were left out, because its gallery was moved to the trash.")
    case .longTag: sentences(tr("A tag of “\(name)” was left out."), TextLimit.tag.explanation)
    }
  }
}

extension ForeignReport {
  /// `name` is that of its gallery.
  package func summary(named name: String) -> String {
    sentences(
      tr(
        addedCount, "{n} picture imported into “\(name)”.", "{n} pictures imported into “\(name)”."),
      knownCount == 0
        ? nil : tr(knownCount, "{n} was imported earlier.", "{n} were imported earlier."),
      omissions.isEmpty
        ? nil : tr(omissions.count, "{n} thing was left out.", "{n} things were left out."))
  }
}
