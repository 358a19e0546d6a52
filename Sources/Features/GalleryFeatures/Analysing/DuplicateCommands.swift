import GalleryModel
import Localization

/// Settles the groups in the Duplicates view. Each command is one undo step.
@MainActor
package struct DuplicateCommands {
  let editor: WindowEditor
  let selection: SelectionModel

  private var contents: GalleryContents { selection.contents }

  /// In each group with a selection, the others give way to its first picture. Several that are kept are no
  /// duplicates of each other from then on.
  package func keepSelection() {
    keep(
      selectedGroups.map { group in
        (group.filter(selection.contains), group.filter { !selection.contains($0) })
      })
  }

  package func keepLargest(under heading: SectionID) {
    let group = contents.pictures(under: heading)
    keep([(Array(group.prefix(1)), Array(group.dropFirst()))])
  }

  /// Takes the groups with a selection off the list.
  package func keepSelectedGroupsApart() {
    keepApart(selectedGroups)
  }

  package func keepApart(under heading: SectionID) {
    keepApart([contents.pictures(under: heading)])
  }

  private var selectedGroups: [[PictureID]] {
    guard contents.source == .duplicates else { return [] }
    let groups = contents.outline.entries.map { contents.pictures(under: $0.section.id) }
    return groups.filter { $0.contains(where: selection.contains) }
  }

  private func keep(_ groups: [(kept: [PictureID], others: [PictureID])]) {
    let count = groups.reduce(0) { $0 + $1.others.count }
    guard count > 0 else { return keepApart(groups.map(\.kept)) }
    let edits: [Edit] = groups.flatMap { kept, others in
      kept.prefix(1).map { .keep($0, over: others) } + [.keepApart(kept)]
    }

    editor.perform(
      .sequence(edits),
      saying: tr(
        count, "{n} duplicate moved to the trash. Its places, tags and stars passed on.",
        "{n} duplicates moved to the trash. Their places, tags and stars passed on."))
  }

  private func keepApart(_ groups: [[PictureID]]) {
    editor.perform(
      .sequence(groups.map(Edit.keepApart)),
      saying: tr("They all stay, and are no longer listed as duplicates"))
  }
}
