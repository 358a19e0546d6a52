import DragDrop
import GalleryModel
import Importing
import Localization
import Scheduling
import Texts

/// A drop between its release and the saving of its pictures' places. One placeholder stands for
/// all of them meanwhile, since nobody knows yet how many there are.
@MainActor
final class Intake {
  let contents: GalleryContents
  let placeholder: PlaceholderContext
  var task: Task<Void, Never>?
  /// Its gallery was made for it, and one undo takes both back.
  var joinsLastStep: Bool = false
  var didEnd: () -> Void = {}
  private(set) var isCancelled: Bool = false

  init(contents: GalleryContents, placeholder: PlaceholderContext) {
    self.contents = contents
    self.placeholder = placeholder
  }

  func cancel() {
    isCancelled = true
    task?.cancel()
    placeholder.deletePlaceholder()
  }

  func finish() async {
    await task?.value
  }
}

extension ImportCoordinator {
  /// Adds files, folders and addresses in front of a slot, or at the end. Returns their placeholder.
  @discardableResult
  package func add(_ plans: [ImportPlan], to contents: GalleryContents, before slot: SlotID? = nil)
    -> SlotID
  {
    let intake: Intake = begin(in: contents, before: slot)
    run(intake) { [importer] in try await importer.secure(plans) }
    return intake.placeholder.id
  }

  /// Adds at the end, and returns once the pictures have begun to load, if that is soon.
  package func add(
    _ plans: [ImportPlan], to contents: GalleryContents, waitingAtMost limit: Duration
  ) async {
    guard !plans.isEmpty else { return }
    let placeholder: SlotID = add(plans, to: contents)
    // Cancelling the sleep is what ends the wait early.
    let wait: Task<Void, any Error> = Task { try await Task.sleep(for: limit) }
    intakes[placeholder]?.didEnd = wait.cancel
    _ = await wait.result
  }

  /// Adds what another application dropped on a collection, where its gap is.
  func add(dropOf coordinator: DropCoordinator, to contents: GalleryContents) {
    let intake: Intake = register(contents, coordinator.drop(toPlaceholder: nextUnsavedID()))
    coordinator.session.loadOffer { await self.read($0, for: intake, named: tr("the drop")) }
  }

  func begin(in contents: GalleryContents, before slot: SlotID?) -> Intake {
    register(
      contents,
      contents.slots.insertPlaceholder(
        nextUnsavedID(), aspectRatio: Tile.loadingAspectRatio, before: slot))
  }

  /// Returns as soon as the source is no longer needed.
  func read(_ provider: ItemProvider, for intake: Intake, named name: String) async {
    let plans: Result<[ImportPlan], any Error>
    do { plans = .success(try await self.plans(in: provider, named: name).plans) } catch {
      plans = .failure(error)
    }
    run(intake) { try plans.get() }
  }

  /// Plans that no longer need the source. With `orText`, plain text will do in their place.
  func plans(in provider: ItemProvider, named name: String, orText: Bool = false) async throws -> (
    plans: [ImportPlan], text: String?
  ) {
    var reader = OfferReader(types: provider.registeredTypes, load: provider.loadData)
    let (found, offer): ([ImportPlan], Offer)
    do { (found, offer) = try await reader.read() } catch is ItemProvider.UnavailableType {
      throw Refusal(tr("the other application did not hand it over; try again"))
    }
    guard !found.isEmpty || (orText && offer.plainText?.trimmed.isEmpty == false) else {
      throw Refusal(tr("\(name) holds no picture, file or web address"))
    }
    return (try await importer.secure(found), offer.plainText)
  }

  func nextUnsavedID() -> SlotID {
    lastUnsavedID -= 1
    return SlotID(lastUnsavedID)
  }

  private func register(_ contents: GalleryContents, _ placeholder: PlaceholderContext) -> Intake {
    let intake = Intake(contents: contents, placeholder: placeholder)
    intakes[placeholder.id] = intake
    return intake
  }

  func run(_ intake: Intake, plans: @escaping @MainActor () async throws -> [ImportPlan]) {
    guard !intake.isCancelled else { return }
    intake.task = Task { [session] in
      do {
        let expansion: FolderExpansion = try await importer.expandFolders(
          in: importCollections(among: plans()))
        let arrivals: [Arrival] = try await BlockingQueue.files.run { _ in
          try expansion.plans.map { try $0.arrival() }
        }
        try Task.checkCancellation()
        save(arrivals, of: expansion, for: intake)
      } catch {
        end(intake)
        if !(error is CancellationError) {
          session.notify(Notice(tr("Nothing was added"), because: error))
        }
      }
    }
  }

  private func save(_ arrivals: [Arrival], of expansion: FolderExpansion, for intake: Intake) {
    let contents: GalleryContents = intake.contents
    guard let gallery = contents.gallery else { return end(intake) }
    let edit: Edit = .add(arrivals, to: gallery, before: contents.anchor(at: intake.placeholder.id))
    session.perform(edit, joiningCreationOf: intake.joinsLastStep ? gallery : nil, previewedBy: nil)
    {
      [self] effect in
      if let effect { contents.place(effect.pictures, at: intake.placeholder.id) }
      end(intake)
      guard let effect else { return }
      if intake.isCancelled {
        for id in effect.pictures { cancel(id.slot) }
      } else {
        note(expansion, in: effect.pictures.first)
      }
    }
  }

  private func end(_ intake: Intake) {
    intake.placeholder.deletePlaceholder()
    intakes[intake.placeholder.id] = nil
    intake.didEnd()
    progressDidChange.send()
  }
}
