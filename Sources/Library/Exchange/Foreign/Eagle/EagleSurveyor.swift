import GalleryModel
import GalleryStore
import Importing
import Posix
import Texts

/// Reads an Eagle library or pack into a `Survey`. A fault of one item costs that item alone.
final class EagleSurveyor {
  private static let descriptionSize: Double = 16

  private let container: any EagleContainer
  private let watch: SurveyWatch
  private let survey: Survey
  /// By the folders' IDs.
  private var folders: [String: (index: Int, order: EagleOrder)] = [:]
  /// The items that a pack lists, until their folders are met.
  private var listed: [String: Attempt<EagleItem>] = [:]

  init(_ container: any EagleContainer, at path: FilePath, watch: SurveyWatch) throws {
    self.container = container
    self.watch = watch
    survey = try Survey(named: EagleNames.galleryName(for: container.name), at: path)
  }

  func run() throws -> Survey {
    let index: EagleIndex = try Self.decode(container.index())
    guard index.folders != nil || index.images != nil else { throw ForeignError.notALibrary }
    add(index.folders ?? [], inside: 0)
    guard survey.folders.count <= Limits.itemsInDrop else {
      throw CollectionError.tooManyItems(limit: Limits.itemsInDrop)
    }
    let parents = Set(survey.folders.compactMap(\.parent))
    let leaves = Set(folders.filter { !parents.contains($0.value.index) }.keys)
    add(index.smartFolders ?? [], named: [], under: [], leaves: leaves)
    try addItems(listing: index.images ?? [])
    if let damage = container.damage { omit(container.name, .unread(damage)) }
    return survey
  }

  private static func decode<Value: Decodable>(_ text: [UInt8]) throws -> Value {
    try JSONReader.decode(Value.self, from: TextEncoding.utf8(from: text) ?? text)
  }

  // MARK: Folders

  private func add(_ siblings: [EagleIndex.Folder], inside parent: Int) {
    for folder in siblings {
      let index = survey.folders.count
      let id = folder.id.flatMap { $0.isEmpty || folders[$0] != nil ? nil : $0 } ?? "#\(index)"
      let isLocked = survey.folders[parent].isLocked || folder.password?.isEmpty == false
      let description = (folder.description ?? "").trimmed
      let note = Placement(x: 0, y: 0, size: Self.descriptionSize, text: description)
      survey.folders.append(
        Survey.Folder(
          id: id, name: folder.name ?? "", parent: parent, isLocked: isLocked,
          notes: description.isEmpty ? [] : [note]))
      folders[id] = (index, EagleOrder(of: folder))
      add(folder.children ?? [], inside: index)
    }
  }

  /// `inherited` is nil under a smart folder that cannot be said. One without conditions only groups others.
  private func add(
    _ siblings: [Attempt<EagleSmartFolder>], named outer: [String], under inherited: [QueryToken]?,
    leaves: Set<String>
  ) {
    for sibling in siblings {
      let names = outer + [sibling.name ?? ""]
      let name = names.joined(separator: " · ")
      guard case .success(let folder) = sibling.result else {
        survey.omissions.append(Omission(name: name, reason: .smartFolder))
        continue
      }
      let terms = inherited.flatMap { earlier in folder.terms(leaves: leaves).map { earlier + $0 } }
      if let terms, Self.canSay(terms) {
        if !terms.isEmpty || folder.children?.isEmpty != false {
          survey.smartFolders.append(
            Survey.SmartFolder(id: "smart:" + (sibling.id ?? name), name: name, terms: terms))
        }
      } else {
        survey.omissions.append(Omission(name: name, reason: .smartFolder))
      }
      add(folder.children ?? [], named: names, under: terms, leaves: leaves)
    }
  }

  /// An item in several folders becomes several pictures, of which none is in two folders, and some not in one.
  private static func canSay(_ terms: [QueryToken]) -> Bool {
    let places = terms.filter { $0.field == .in }
    return places.count <= 1 && places.first?.isNegated != true
  }

  // MARK: Items

  private func addItems(listing items: [Attempt<EagleItem>]) throws {
    for (number, item) in items.enumerated() { listed[item.id ?? "#\(number + 1)"] = item }
    var count = 0
    try container.forEachItem { folder in
      count += 1
      try watch.note(count)
      try add(folder)
    }
    for id in listed.keys.sorted() {
      try add(EagleItemFolder(id: id, metadata: .success(nil), files: []))
    }
  }

  private func add(_ folder: EagleItemFolder) throws {
    let entry = listed.removeValue(forKey: folder.id)
    let item: EagleItem
    do {
      item = try entry?.result.get() ?? Self.item(in: folder)
    } catch {
      let file = folder.original(named: "", ending: "")?.name ?? entry?.name
      return omit(
        [folder.id + ".info", file].compactMap { $0 }.joined(separator: "/"), .failed(error))
    }
    let (name, ending) = (item.name ?? folder.id, item.ext ?? "")
    let label = ending.isEmpty ? name : "\(name).\(ending)"
    guard item.isDeleted != true else { return omit(label, .deleted) }
    guard let original = folder.original(named: name, ending: ending) else {
      return omit(label, ending == "url" ? .noPicture : .failed(ForeignError.noFile))
    }
    var ranks: [Int: Survey.Rank] = [:]
    for case let id? in item.folders ?? [] {
      if let (index, order) = folders[id] { ranks[index] = order.rank(of: item) }
    }
    var surveyed = Survey.Item(
      id: folder.id, file: original.file,
      fileName: name.isEmpty || ending.isEmpty ? original.name : label)
    describe(&surveyed, by: item)
    try survey.add(surveyed, to: ranks.isEmpty ? [0: EagleOrder().rank(of: item)] : ranks)
  }

  private static func item(in folder: EagleItemFolder) throws -> EagleItem {
    guard let text = try folder.metadata.get() else {
      throw ForeignError.noDescription(name: EagleNames.metadata)
    }
    return try decode(text)
  }

  /// Comments, and an address that is none of the web's, go into the note.
  private func describe(_ surveyed: inout Survey.Item, by item: EagleItem) {
    let address = (item.url ?? "").trimmed
    surveyed.title = item.name
    surveyed.page = WebURL(address)?.text
    let remarks =
      (item.comments?.value ?? []).map { $0?.annotation } + [
        surveyed.page == nil ? address.withoutLogin : nil
      ]
    surveyed.note = ([item.annotation] + remarks).compactMap { $0 }.filter { !$0.isEmpty }.joined(
      separator: "\n\n")
    surveyed.marks.stars = Int((item.star?.number ?? 0).clamped(to: 0...5))
    for case let tag? in item.tags ?? [] {
      if tag.text.utf8.count <= TextLimit.tag.bytes {
        surveyed.marks.tags.append(tag.text)
      } else {
        omit(surveyed.fileName, .longTag)
      }
    }
    let year9999: Double = 253_402_000_000_000
    if let milliseconds = item.modificationTime?.number, (1...year9999).contains(milliseconds) {
      surveyed.addedAt = Int64(milliseconds) * 1000
    }
  }

  private func omit(_ name: String, _ reason: Omission.Reason) {
    survey.omissions.append(Omission(name: name, reason: reason))
  }
}
