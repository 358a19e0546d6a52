/// The name that a mistyped word was most likely meant to be, if any is near.
func closestSpelling(to word: String, among names: [String]) -> String? {
  let typed: [Character] = Array(word.lowercased().prefix(100))
  let distances: [Int] = names.map {
    Array($0.lowercased().prefix(100)).difference(from: typed).count
  }
  return zip(names, distances).filter { $0.1 <= max(2, typed.count / 3) }.min { $0.1 < $1.1 }?.0
}
