#include "data/readers/names.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <stdexcept>

#include "data/formats/streams/stream.h"

namespace {

struct Meaning {
    std::string_view words;
    Part part = Part::whole;
    Name::Role role = Name::unsaid;
    Name::Format format = Name::none;
};

// Any other word says which set it is.
constexpr Meaning meanings[] = {
    {.words = "train 训练", .part = Part::train},
    {.words = "test t10k 测试", .part = Part::test},
    {.words = "val valid validation 验证", .part = Part::validation},
    {.words = "x images image imgs img data features inputs pixels pictures",
     .role = Name::pictures},
    {.words = "y labels label lbl lbls targets target classes", .role = Name::labels},
    {.words = "idx idx1 idx2 idx3 ubyte int", .format = Name::idx},
    {.words = "csv tsv", .format = Name::csv},
    {.words = "npy npz", .format = Name::array},
    {.words = "txt gz zip", .format = Name::other},
    {.words = "pt pth mat h5 hdf5 parquet xlsx xls pkl pickle libsvm bz2 xz tar tgz 7z rar",
     .format = Name::foreign},
    {.words = "ing set dataset 集 raw gzip"}};

// The sets that are taken without asking when a folder holds several, the first for choice.
constexpr std::string_view known_sets[] = {
    "mnist", "fashion mnist", "", "digits emnist", "emnist mnist", "kmnist", "qmnist"};

// In lower case. "trainX", "xtrain" and "training" are two words each.
std::vector<std::string> words_in_path(const std::string& path) {
    std::string text;
    bool after_small = false;
    for (const char c : path) {
        const bool capital = c >= 'A' && c <= 'Z', small = c >= 'a' && c <= 'z';
        if (capital && after_small) text += ' ';
        if (capital) text += static_cast<char>(c - 'A' + 'a');
        if (!capital) text += small || is_digit(c) || (c & 0x80) != 0 ? c : ' ';
        after_small = small;
    }
    for (const std::string word : {"train", "test", "images", "labels", "训练", "测试", "验证"}) {
        for (auto at = text.find(word); at != std::string::npos; at = text.find(word, at + 2))
            text.replace(at, word.size(), ' ' + word + ' ');
    }
    std::vector<std::string> words;
    std::istringstream all(text);
    for (std::string word; all >> word;) words.push_back(word);
    return words;
}

Meaning meaning_of(const std::string& word) {
    for (const Meaning& meaning : meanings)
        if (is_among(meaning.words, word)) return meaning;
    return {};
}

// mnist_train_100.csv goes with mnist_test_10.csv.
std::string without_numbers(std::string set) {
    std::erase_if(set, [](char c) { return is_digit(c) || c == ' '; });
    return set;
}

using Rank = std::vector<std::ptrdiff_t>;  // lower is better, and empty is out of the question

template <class RankOf>
const Name* best_of(const Names& names, const RankOf& rank_of) {
    const Name* best = nullptr;
    for (const Name& name : names) {
        const Rank rank = rank_of(name);
        if (!rank.empty() && (!best || rank < rank_of(*best))) best = &name;
    }
    return best;
}

}  // namespace

Name::Name(const std::string& relative_path) : path(relative_path) {
    std::set<std::string> others;
    for (const std::string& word : words_in_path(path)) {
        const Meaning meaning = meaning_of(word);
        if (meaning.words.empty()) others.insert(word);
        if (meaning.part != Part::whole) part = meaning.part;
        role = std::max(role, meaning.role);
        // The last word gives the format, or in digits.csv.gz the one before it.
        if (meaning.format != other || format == none) format = meaning.format;
    }
    if (path.empty() || path.ends_with('/')) format = folders;
    for (const std::string& word : others) set += (set.empty() ? "" : " ") + word;
}

const Name* choose_pictures(const Names& names, Part part, const std::string& place) {
    const auto rank_of = [&](const Name& name) -> Rank {
        const bool fits =
            name.part == Part::whole || (name.part == Part::train) == (part == Part::train);
        if (!fits || name.role == Name::labels || name.format == Name::none) return {};
        const auto known = std::find(std::begin(known_sets), std::end(known_sets), name.set);
        const bool is_known = known != std::end(known_sets);
        const auto depth = std::count(name.path.begin(), name.path.end(), '/');
        const bool from_torchvision = is_known && folder_of(name.path).ends_with("raw/");
        return {name.format == Name::foreign,
                static_cast<int>(name.part),
                from_torchvision ? 0 : depth,
                is_known ? name.format : Name::none,
                depth,
                known - known_sets};
    };
    const Name* best = best_of(names, rank_of);
    for (const Name& name : names) {
        if (!best || name.set == best->set || rank_of(name) != rank_of(*best)) continue;
        throw std::runtime_error(place + ": the digits could be " + excerpt(best->path) + " or " +
                                 excerpt(name.path) +
                                 ". Name one file with --train or --test; in a "
                                 ".npz file, name the arrays x_train, y_train, x_test and y_test.");
    }
    return best;
}

// Plain "labels.npy" also goes with "digits.npy", unless there is a plain "images.npy" for it.
const Name* choose_labels(const Names& names, const Name& pictures) {
    const bool plain_is_taken = std::any_of(names.begin(), names.end(), [&](const Name& name) {
        return name.role == Name::pictures && name.part == pictures.part && name.set.empty() &&
               name.format == pictures.format;
    });
    return best_of(names, [&](const Name& name) -> Rank {
        if (name.role != Name::labels || name.part != pictures.part || name.path == pictures.path ||
            (name.format == Name::idx) != (pictures.format == Name::idx) ||
            name.format == Name::folders ||
            (name.set != pictures.set &&
             (!name.set.empty() || plain_is_taken || name.format != pictures.format)))
            return {};
        return {name.set != pictures.set, name.format != pictures.format};
    });
}

const Name* choose_test(const Names& names, const Name& training) {
    if (training.part != Part::train && (training.part != Part::whole || training.set.empty()))
        return nullptr;
    return best_of(names, [&](const Name& name) -> Rank {
        if ((name.part != Part::test && name.part != Part::validation) ||
            name.role == Name::labels ||
            (name.format != training.format && name.format >= Name::other) ||
            without_numbers(name.set) != without_numbers(training.set))
            return {};
        return {name.set != training.set, name.format != training.format,
                static_cast<int>(name.part)};
    });
}

bool is_among(std::string_view words, std::string_view word) {
    return (' ' + std::string(words) + ' ').find(' ' + std::string(word) + ' ') !=
           std::string::npos;
}

std::string folder_of(const std::string& path) {
    return path.substr(0, path.find_last_of("/\\", path.size() - 2) + 1);
}
