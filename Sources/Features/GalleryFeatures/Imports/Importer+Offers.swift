import DragDrop
import Importing

extension Importer {
  /// Reads a drop or a paste, and gives plans that no longer need its source, with its plain text.
  @MainActor
  func read(_ provider: ItemProvider) async throws -> (plans: [ImportPlan], text: String?) {
    var reader = OfferReader(types: provider.registeredTypes, load: provider.loadData)
    do {
      let (plans, offer) = try await reader.read()
      return (try await secure(plans), offer.plainText)
    } catch is ItemProvider.UnavailableType {
      throw GestureError.notHandedOver
    }
  }

  /// Like `read`, but it throws `emptyError` if there is no picture.
  @MainActor
  func plans(in provider: ItemProvider, orThrow emptyError: GestureError = .emptyDrop) async throws
    -> [ImportPlan]
  {
    let plans = try await read(provider).plans
    guard !plans.isEmpty else { throw emptyError }
    return plans
  }
}
