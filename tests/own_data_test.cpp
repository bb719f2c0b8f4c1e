// People's own digits: which ones are scored, what is done to them, and what is said about it.
#include <algorithm>

#include "cli/inputs.h"
#include "cli/output/diagnosis.h"
#include "data/overlap.h"
#include "tests/program.h"

namespace {

Digits mnist(std::size_t first, std::size_t last) {
    static const Digits all = load_digits(SOURCE_DIR "/data/mnist", Part::test);
    return slice(all, first, last);
}

// Each pixel becomes change(image, x, y).
template <class Change>
Digits changed(const Digits& digits, const Change& change) {
    Digits result = digits;
    for (std::size_t i = 0; i < result.pixels.size(); ++i)
        result.pixels[i] = change(digits.image(i / image_pixels).data(), i % 28, i / 28 % 28);
    return result;
}

Digits transposed(const Digits& digits) {
    return changed(digits,
                   [](const std::uint8_t* image, int x, int y) { return image[28 * x + y]; });
}

Digits on_paper(const Digits& digits, int paper, int ink) {
    return changed(digits, [&](const std::uint8_t* image, int x, int y) {
        return paper - image[28 * y + x] * (paper - ink) / 255;
    });
}

// Like Fashion-MNIST's: bright, from edge to edge, and wider than tall. The label sets the height.
Digits shoes(std::size_t count) {
    Digits digits = mnist(0, count);
    for (std::size_t i = 0; i < digits.pixels.size(); ++i) {
        const int from_middle = std::abs(static_cast<int>(i / 28 % 28) - 14);
        digits.pixels[i] = from_middle < 3 + digits.labels[i / image_pixels] ? 150 + i % 101 : 0;
    }
    return digits;
}

std::string saved(const std::string& path, const Digits& digits, bool labelled = true) {
    std::filesystem::create_directories(std::filesystem::path("own/" + path).parent_path());
    std::string rows;
    for (std::size_t d = 0; d < digits.size(); ++d) rows += csv_row(digits, d, labelled);
    write_file("own/" + path, rows);
    return "own/" + path;
}

// One PGM file for each digit, `zoom` times as large.
void save_pictures(const std::string& folder, const Digits& digits, std::size_t zoom = 1) {
    for (std::size_t d = 0; d < digits.size(); ++d) {
        const std::string place = folder + "/" + std::to_string(digits.labels[d]) + "/";
        const std::size_t side = 28 * zoom;
        std::string file = "P5 " + std::to_string(side) + " " + std::to_string(side) + " 255\n";
        for (std::size_t i = 0; i < side * side; ++i)
            file += static_cast<char>(digits.image(d)[i / side / zoom * 28 + i % side / zoom]);
        std::filesystem::create_directories(place);
        write_file(place + std::to_string(d) + ".pgm", file);
    }
}

std::vector<std::string> in_any_order(const Digits& digits) {
    std::vector<std::string> rows(digits.size());
    for (std::size_t d = 0; d < rows.size(); ++d)
        rows[d] = std::to_string(digits.labels[d]).append(as_text(digits.image(d)));
    std::sort(rows.begin(), rows.end());
    return rows;
}

cli::Data data_for(const std::string& train, const std::string& test = "") {
    cli::Options options;
    options.train_file = train;
    options.test_file = test;
    return cli::read_data(options);
}

// Whichever way the lines are broken.
void check_says(const std::string& arguments, std::initializer_list<std::string> parts) {
    const Outcome outcome = run(arguments);
    check(outcome.status == 0, arguments + " failed: " + outcome.err);
    std::string text = outcome.out + outcome.err;
    std::replace(text.begin(), text.end(), '\n', ' ');
    for (const std::string& part : parts) check_contains(text, part);
}

void white_paper_and_transposed_digits_give_the_clean_answers() {
    const Digits clean = mnist(0, 30);
    const std::string answers = output_of("predict " + saved("clean.csv", clean));
    CHECK(answers.starts_with("ImageId,Label\n1,7\n2,2\n3,1\n") &&
          run("predict own/clean.csv").err.empty());
    const std::pair<Digits, const char*> cases[] = {
        {on_paper(clean, 255, 0), "inverted 30"},
        {on_paper(clean, 210, 60), "inverted 30"},
        {transposed(clean), "turned"},
        {on_paper(transposed(clean), 255, 0), "turned"}};
    for (const auto& [digits, words] : cases) {
        const Outcome outcome = run("predict " + saved("odd.csv", digits, false));
        check(outcome.out == answers, words);
        check_contains(outcome.err, words);
    }
    const Digits both = on_paper(transposed(clean), 255, 0);
    CHECK(load_digits(saved("odd.csv", both), Part::test).pixels == clean.pixels);
    CHECK(load_digits(saved("odd.csv", slice(both, 0, 1)), Part::test).pixels ==
          mnist(0, 1).pixels);
}

void nothing_is_turned_or_inverted_by_mistake() {
    for (const Digits& all : {mnist(0, 600), shoes(60)}) {
        for (const std::size_t count : {1, 3, 60}) {
            for (std::size_t first = 0; first < all.size(); first += count) {
                Digits some = slice(all, first, first + count);
                if (first % 2 == 0) some.labels.clear();
                normalise(some);
                check(some.notes.empty(), "changed digit " + std::to_string(first));
            }
        }
    }
}

void a_small_test_part_is_treated_like_its_training_part() {
    const Digits round = mnist(3, 4);  // a zero, which alone could be either way up
    CHECK(load_digits(saved("turned/test.csv", transposed(round)), Part::test).pixels ==
          transposed(round).pixels);
    const cli::Data data = data_for(saved("turned/train.csv", transposed(mnist(100, 150))));
    CHECK(data.training.pixels == mnist(100, 150).pixels && data.test.pixels == round.pixels);
    CHECK(data_for("own/turned/train.csv", "own/turned/test.csv").test.pixels == round.pixels);
    CHECK(data_for("own/turned/train.csv", saved("unrelated.csv", round)).test.pixels ==
          round.pixels);
}

void a_set_is_scored_on_its_own_test_part() {
    saved("beside/mnist_test_10.csv", mnist(190, 230));
    const std::string train = saved("beside/mnist_train_100.csv", mnist(0, 200));
    CHECK(data_for(train).test.pixels == mnist(200, 230).pixels);
    check_says(
        "train --text --train " + train,
        {"of 30 test", "Test data: own/beside/mnist_test_10.csv", "Left out of the test data: 10"});

    const cli::Data named = data_for(train, "own/beside/mnist_test_10.csv");
    CHECK(named.test.size() == 40);
    check_contains(cli::join(named.notes, " "), "Test data: own/beside/mnist_test_10.csv");
    check_contains(named.notes.back(), "holds 10 of the 40");

    const cli::Data unlike = data_for(saved("shoes.csv", shoes(100)));
    CHECK(unlike.training.size() == 84 && unlike.test.pixels == slice(shoes(100), 84, 100).pixels);
}

void digits_that_were_trained_on_are_left_out() {
    saved("kaggle/train.csv", mnist(0, 25));
    saved("kaggle/test.csv", mnist(50, 55), false);
    check_says("train --text --hidden 10 --data own/kaggle", {"9,975"});
    check_says("train --text --hidden 10 --train own/kaggle/train.csv --limit 5", {"9,995"});
    const cli::Data all = data_for(SOURCE_DIR "/data/mnist/t10k-images-idx3-ubyte.gz");
    CHECK(all.training.size() == 8334 && all.test.pixels == mnist(8334, 10'000).pixels);
}

void a_copy_may_differ_by_a_few_levels() {
    for (const Digits& digits : {mnist(0, 300), shoes(50)}) {
        const auto found_after_adding = [&](int levels) {
            const Digits copy = changed(digits, [&](const std::uint8_t* image, int x, int y) {
                return std::clamp(image[28 * y + x] + levels, 0, 255);
            });
            return repeated_from(digits, copy, copy.size()).size();
        };
        CHECK(found_after_adding(3) == digits.size() && found_after_adding(-3) == digits.size());
        CHECK(found_after_adding(4) == 0);
    }
    CHECK(repeated_from(mnist(0, 5000), mnist(5000, 10'000), 5000).empty());
}

void held_out_digits_are_never_trained_on() {
    const auto twice = [](const Digits& digits, std::size_t again) {
        return read_file(saved("part.csv", digits)) +
               read_file(saved("part.csv", slice(digits, 0, again)));
    };
    cli::Options options;
    options.train_file = "own/twice.csv";
    options.validate = 20;
    write_file(options.train_file, twice(mnist(0, 50), 15));
    const cli::Data data = cli::read_data(options);
    CHECK(data.training.pixels == mnist(15, 45).pixels && data.test.size() == 20);
    check_contains(data.notes.back(), "Left out of the training data: 15");

    write_file(options.train_file, twice(mnist(0, 20), 20));
    check_contains(cli::read_data(options).notes.back(), "too good");

    write_file(options.train_file, twice(shoes(100), 20));
    CHECK(data_for(options.train_file).training.pixels == slice(shoes(100), 20, 100).pixels);
}

void pictures_in_folders_train_with_default_options() {
    save_pictures("own/png/training", on_paper(mnist(0, 200), 255, 0));
    save_pictures("own/png/testing", on_paper(mnist(200, 220), 230, 40), 3);
    write_file("own/png/training/3/.DS_Store", "Bud1");
    write_file("own/png/training/3/Thumbs.db", "\xD0\xCF\x11\xE0");
    const cli::Data data = data_for("own/png/training");
    CHECK(in_any_order(data.training) == in_any_order(mnist(0, 200)));
    CHECK(!sorted_by_label(data.training) && data.test.size() == 20);
    check_says("train --text --data own/png", {"of 20 test"});
    check_says("test --text --data own/png", {"20 of 20"});

    save_pictures("own/shoes", shoes(20));
    CHECK(in_any_order(load_digits("own/shoes", Part::train)) == in_any_order(shoes(20)));
    write_file("own/shoes/7/lost.png", "");
    check_throws([] { load_digits("own/shoes", Part::train); }, {"lost.png", "empty"});
    std::filesystem::create_directory("own/png/testing/12");
    check_throws([] { load_digits("own/png", Part::test); }, {"from 0 to 12"});
}

void ids_stay_text() {
    std::string table = "Id,label";
    for (std::size_t i = 0; i < image_pixels; ++i) table += ",pixel" + std::to_string(i);
    std::size_t d = 0;
    table += "\n";
    for (const std::string id : {"007", "\"a,b\"", "=1+1", "-4"})
        table += id + ",," + csv_row(mnist(0, 4), d++, false);
    write_file("ids.csv", table);
    CHECK(output_of("predict ids.csv") == "Id,Label\n007,7\n\"a,b\",2\n'=1+1,1\n-4,0\n");
}

void data_that_would_never_be_read_is_refused() {
    for (const std::string command : {"train --train a --test b", "train --train a --validate 5",
                                      "test --test b", "explain --train a"}) {
        const Outcome outcome = run(command + " --data own");
        CHECK(outcome.status == 2);
        check_contains(outcome.err, "--data would never be read");
    }
}

void a_score_near_guessing_is_traced_to_the_data() {
    const Digits train = mnist(0, 400), test = mnist(400, 700);
    const auto why = [](const Digits& training, const Digits& tested) {
        return cli::cause_in_data({training, tested});
    };
    CHECK(why(train, test).empty() && why({}, test).empty() && why(shoes(400), shoes(300)).empty());
    check_contains(why(mnist(0, 9), test), "9 training digits");
    check_contains(why(shoes(400), test), "unlike");
    check_contains(why({}, shoes(300)), "do not look like MNIST");

    Digits mixed_up = train, two_classes = train;
    mixed_up.source = "mixed.csv";
    std::reverse(mixed_up.labels.begin(), mixed_up.labels.end());
    for (const std::string& cause : {why(mixed_up, test), why(train, mixed_up), why({}, mixed_up)})
        check_contains(cause, "labels in mixed.csv do not fit");
    for (std::uint8_t& label : two_classes.labels) label %= 2;
    check_contains(why(two_classes, test), "label 2, 3, 4");
}

}  // namespace

int main() {
    std::filesystem::remove_all("own");
    return run_tests({
        TEST(white_paper_and_transposed_digits_give_the_clean_answers),
        TEST(nothing_is_turned_or_inverted_by_mistake),
        TEST(a_small_test_part_is_treated_like_its_training_part),
        TEST(a_set_is_scored_on_its_own_test_part),
        TEST(digits_that_were_trained_on_are_left_out),
        TEST(a_copy_may_differ_by_a_few_levels),
        TEST(held_out_digits_are_never_trained_on),
        TEST(pictures_in_folders_train_with_default_options),
        TEST(ids_stay_text),
        TEST(data_that_would_never_be_read_is_refused),
        TEST(a_score_near_guessing_is_traced_to_the_data),
    });
}
