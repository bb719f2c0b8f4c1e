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

struct HuffmanCode {
    std::uint16_t symbol, length;  // a length of 0 stands for no code
};

// Both formats give only the length of each symbol's code. The codes count upwards, shortest first,
// so each takes the next stretch of the 65536 strings of 16 bits: those that start with it.
template <BitOrder order>
class Huffman {
public:
    // In the order of the codes. False if none of that length is left.
    bool add(std::uint16_t symbol, std::uint16_t length) {
        const unsigned stretch = 65536 >> length, start = in_order(taken);
        if ((taken += stretch) > 65536) return false;
        if (length > quick_bits) long_codes.insert(long_codes.end(), stretch, {symbol, length});
        for (unsigned i = 0; i < quick.size() >> length; ++i)
            quick[Bits<order>::from_top ? (start >> (16 - quick_bits)) + i
                                        : start + (i << length)] = {symbol, length};
        return true;
    }

    bool empty() const { return taken == 0; }

    HuffmanCode decode(Bits<order> bits) const {
        if (const HuffmanCode code = quick[bits.first(quick_bits)]; code.length > 0) return code;
        const unsigned string = in_order(bits.first(16));
        return string < taken ? long_codes[long_codes.size() - (taken - string)] : HuffmanCode{};
    }

private:
    // Between 16 bits as they are read, and as a number whose highest bit comes first.
    static unsigned in_order(unsigned bits) {
        unsigned reversed = 0;
        for (int i = 0; i < 16; ++i) reversed = reversed << 1 | (bits >> i & 1);
        return Bits<order>::from_top ? bits : reversed;
    }

    static constexpr unsigned quick_bits = 11;
    std::array<HuffmanCode, 1 << quick_bits> quick{};  // by the next bits
    std::vector<HuffmanCode> long_codes;               // one for each string of their stretches
    unsigned taken = 0;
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

    HuffmanCode peek_code(const Huffman<order>& huffman) const {
        const HuffmanCode code = huffman.decode(upcoming);
        if (code.length == 0) fail();
        return code;
    }

    unsigned take_symbol(const Huffman<order>& huffman) {
        const HuffmanCode code = peek_code(huffman);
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
