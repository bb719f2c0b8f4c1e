// Huffman codes and the bits that they are read from, for DEFLATE and JPEG. The two differ only in
// which bit of a byte comes first.
#pragma once

#include <array>

#include "data/formats/streams/stream.h"

enum class BitOrder { lowest_first, highest_first };

template <BitOrder order>
struct Bits {
    static constexpr bool from_top = order == BitOrder::highest_first;
    std::uint64_t word = 0;

    // Of up to 8 bytes. Compilers know the steps that reverse them as one instruction.
    static Bits of(Bytes bytes) {
        std::uint64_t x = bytes.empty() ? 0 : little_endian(bytes);
        if (!from_top) return {x};
        x = (x & 0x00FF00FF00FF00FF) << 8 | (x >> 8 & 0x00FF00FF00FF00FF);
        x = (x & 0x0000FFFF0000FFFF) << 16 | (x >> 16 & 0x0000FFFF0000FFFF);
        return {x << 32 | x >> 32};
    }

    unsigned first(unsigned count) const {
        return from_top ? word >> 32 >> (32 - count) : word & ((1U << count) - 1);
    }
    Bits after(unsigned count) const { return {from_top ? word << count : word >> count}; }
};

// Both formats give only the length of each symbol's code. The codes count upwards, shortest first.
class Huffman {
public:
    struct Code {
        std::uint16_t symbol, length;  // a length of 0 stands for no code
    };

    // False if no code of that length is left.
    bool add(unsigned symbol, unsigned length) {
        symbols[length].push_back(symbol);
        return (share_taken += 1 << (longest - length)) <= 1 << longest;
    }

    bool empty() const { return share_taken == 0; }

    template <BitOrder order>
    Code decode(Bits<order> bits) {
        Code& known = remembered[bits.first(remembered_length)];
        return known.length != 0 ? known : search(bits, known);
    }

private:
    template <BitOrder order>
    Code search(Bits<order> bits, Code& known) const {
        std::size_t rank = 0;  // among the codes of one length
        for (std::uint16_t length = 1; length <= longest; ++length, bits = bits.after(1)) {
            rank = 2 * rank + bits.first(1);
            if (rank < symbols[length].size()) {
                const Code code{symbols[length][rank], length};
                return length <= remembered_length ? known = code : code;
            }
            rank -= symbols[length].size();
        }
        return {};
    }

    static constexpr unsigned longest = 16, remembered_length = 10;
    std::array<std::vector<std::uint16_t>, longest + 1> symbols;  // by length
    std::array<Code, 1 << remembered_length> remembered{};
    int share_taken = 0;  // of all strings of 16 bits, those that start with a code
};

// Reads zeros past the end of its stream, which fails as cut short once that is noticed.
template <BitOrder order>
class BitReader {
public:
    explicit BitReader(Stream& bytes) : source(&bytes) { take(0); }

    // Up to 31 bits. What is left of the load serves the next look-up, which so need not wait.
    unsigned take(unsigned count) {
        const Bits<order> bits = load();
        position += count;
        upcoming = bits.after(count);
        return bits.first(count);
    }

    Bits<order> peek() const { return upcoming; }  // 16 or more

    Huffman::Code peek_code(Huffman& huffman) {
        const Huffman::Code code = huffman.decode(upcoming);
        if (code.length == 0) fail();
        return code;
    }

    unsigned take_symbol(Huffman& huffman) {
        const Huffman::Code code = peek_code(huffman);
        take(code.length);
        return code.symbol;
    }

    // Hands the stream back, standing at the next whole byte.
    Stream& finish() {
        source->skip((position + 7) / 8);
        position = 0;
        ahead = {};
        return *source;
    }

    [[noreturn]] void fail() const { fail_after(*source, position); }

private:
    // Nonsense that was read from past the end only means "cut short".
    [[noreturn]] static void fail_after(Stream& bytes, std::size_t bits) {
        bytes.skip((bits + 7) / 8);
        bytes.fail_damaged("its compressed data makes no sense");
    }

    Bits<order> load() {
        if (position / 8 + 8 > ahead.size()) {
            source->skip(position / 8);
            position %= 8;
            ahead = source->peek(8);
            if (ahead.size() < 8) return Bits<order>::of(ahead).after(position);
        }
        return Bits<order>::of(ahead.subspan(position / 8, 8)).after(position % 8);
    }

    Stream* source;
    Bytes ahead;
    std::size_t position = 0;  // in bits, within `ahead`
    Bits<order> upcoming;
};
