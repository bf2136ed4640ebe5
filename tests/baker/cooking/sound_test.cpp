#include <cmath>

#include <gmock/gmock.h>
#include <sndfile.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/sound/sound_steps.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"

namespace worldbake::test {
namespace {

using Samples = std::vector<std::int16_t>;
using testing::HasSubstr;

constexpr int wav = int{SF_FORMAT_WAV} | SF_FORMAT_PCM_16;
constexpr int flac = int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_16;
constexpr int vorbis = int{SF_FORMAT_OGG} | SF_FORMAT_VORBIS;

Samples cooked_samples(const std::string& file) {
  Cooked cooked("sound", "a.snd", file);
  const std::span samples = cooked.sound().samples();
  return {samples.begin(), samples.end()};
}

bool is_refused(const std::string& file, bool stays_encoded = false) {
  try {
    baker::MemoryLease memory;
    baker::CookWarnings warnings;
    baker::cook_sound(file, {stays_encoded}, memory, warnings);
    return false;
  } catch (const baker::Uncookable&) {
    return true;
  }
}

/// How alike a channel of one sound and a channel of another are, up to 1.
double likeness(const Samples& one, std::size_t first, const Samples& other, std::size_t second,
                std::size_t channels) {
  std::array<double, 3> sums{};
  for (std::size_t frame = 0; frame < one.size(); frame += channels) {
    const double left = one[frame + first];
    const double right = other.at(frame + second);
    sums = {sums[0] + left * right, sums[1] + left * left, sums[2] + right * right};
  }
  return sums[0] / std::sqrt(sums[1] * sums[2]);
}

TEST(Sounds, ArePcm16WithTheirRateChannelsAndLength) {
  Cooked cooked("sound", "a.wav", sound_file_of(tones(12000, 2), 2, wav));
  const Sound sound = cooked.sound();
  EXPECT_EQ(sound.format(), SoundFormat::pcm16);
  EXPECT_EQ(sound.sample_rate(), 8000U);
  EXPECT_EQ(sound.channel_count(), 2U);
  EXPECT_EQ(sound.frame_count(), 12000U);
  EXPECT_EQ(sound.seconds(), 1.5);
  EXPECT_EQ(sound.bytes().size(), 48000U);
}

TEST(Sounds, LosslessOnesKeepEverySample) {
  Samples samples = tones(5000, 2);
  samples.insert(samples.end(), {-32768, 32767, -1, 1});
  for (const int format :
       {wav, flac, int{SF_FORMAT_WAV} | SF_FORMAT_PCM_24, int{SF_FORMAT_WAVEX} | SF_FORMAT_PCM_32,
        int{SF_FORMAT_WAV} | SF_FORMAT_FLOAT, int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_24}) {
    EXPECT_EQ(cooked_samples(sound_file_of(samples, 2, format)), samples) << std::hex << format;
  }
  const Samples coarse{-32768, 0, 256, 32512};
  EXPECT_EQ(cooked_samples(sound_file_of(coarse, 1, int{SF_FORMAT_WAV} | SF_FORMAT_PCM_U8)),
            coarse);
  EXPECT_EQ(cooked_samples(sound_file_of({}, 1, wav)), Samples());
}

TEST(Sounds, LoudFloatsAreClipped) {
  const std::string file = sound_file_of({0, 0, 0}, 1, int{SF_FORMAT_WAV} | SF_FORMAT_FLOAT);
  EXPECT_EQ(cooked_samples(patched(file, file.size() - 12, std::array{2.0F, -2.0F, NAN})),
            (Samples{32767, -32768, 0}));
}

TEST(Sounds, VorbisIsDecodedWithItsChannelsInTheOrderOfWav) {
  const Samples source = tones(8000, 3);
  const Samples samples = cooked_samples(sound_file_of(source, 3, vorbis));
  ASSERT_EQ(samples.size(), source.size());
  EXPECT_GT(likeness(samples, 0, source, 0, 3), 0.99);
  EXPECT_GT(likeness(samples, 1, source, 2, 3), 0.99);
  EXPECT_GT(likeness(samples, 2, source, 1, 3), 0.99);
}

TEST(Sounds, MayStayEncoded) {
  for (const auto& [format, tag] : {std::pair{wav, SoundFormat::wav},
                                    {flac, SoundFormat::flac},
                                    {vorbis, SoundFormat::vorbis}}) {
    const std::string file = sound_file_of(tones(5000, 1), 1, format);
    Cooked cooked("sound", "a.snd", file, "format: encoded");
    const Sound sound = cooked.sound();
    EXPECT_EQ(sound.format(), tag);
    EXPECT_EQ(sound.frame_count(), 5000U);
    EXPECT_EQ(detail::text_of(sound.bytes()), file);
    EXPECT_TRUE(sound.samples().empty());
  }
}

TEST(Sounds, WhatTaggersAndStreamsLeaveIsRead) {
  using namespace std::string_literals;
  const Samples samples = tones(5000, 1);
  const std::string file = sound_file_of(samples, 1, flac);
  EXPECT_EQ(cooked_samples("ID3\3\0\0\0\0\0\x10"s + std::string(16, '\0') + file), samples);
  EXPECT_EQ(cooked_samples(file + "TAG" + std::string(125, ' ')), samples);
  EXPECT_EQ(cooked_samples(patched(file, 22, 0)), samples)
      << "a FLAC file need not state its length";
  EXPECT_EQ(cooked_samples(sound_file_of(samples, 1, wav) + "LIST\4\0\0\0INFO"s), samples);
}

TEST(Sounds, LossyOnesKeepTheirLength) {
  const Samples source = tones(9000, 1);
  for (const int format :
       {int{SF_FORMAT_MPEG} | SF_FORMAT_MPEG_LAYER_III, int{SF_FORMAT_OGG} | SF_FORMAT_OPUS,
        int{SF_FORMAT_AIFF} | SF_FORMAT_ALAW, int{SF_FORMAT_WAV} | SF_FORMAT_MS_ADPCM}) {
    const Samples samples = cooked_samples(sound_file_of(source, 1, format));
    ASSERT_EQ(samples.size(), source.size()) << std::hex << format;
    EXPECT_GT(likeness(samples, 0, source, 0, 1), 0.97) << std::hex << format;
  }
}

TEST(Sounds, MayComeFromAPipeOrEndWithATag) {
  const Samples samples = tones(5000, 1);
  for (const std::uint32_t size : {0U, 0x7FFF'F000U, 0xFFFF'FFFFU}) {
    EXPECT_EQ(cooked_samples(patched(patched(sound_file_of(samples, 1, wav), 4, size), 40, size)),
              samples);
  }
  const std::string ogg = sound_file_of(samples, 1, vorbis);
  EXPECT_EQ(cooked_samples(ogg + "TAG" + std::string(125, ' ')), cooked_samples(ogg));
}

TEST(Sounds, KeepTheLoopsOfAWav) {
  const std::string file = sound_file_of(tones(101, 1), 1, wav) + "smpl" +
                           bytes_of(std::array{84, 0, 0, 0, 0, 0, 0, 0, 2, 0}) +
                           bytes_of(std::array{1, 0, 10, 19, 0, 0, 2, 1, 50, 101, 0, 3});
  for (const char* options : {"", "format: encoded"}) {
    EXPECT_THAT(Cooked("sound", "a.wav", file, options).sound().loops(),
                testing::ElementsAre(SoundLoop{10, 20},
                                     SoundLoop{50, 101, 3, LoopDirection::back_and_forth}));
  }
}

TEST(Sounds, KeepTheLoopAndTheSpeakersThatCommentsGive) {
  const auto with_comments = [](const std::vector<std::string>& comments) {
    std::string block = bytes_of(std::array{0, static_cast<int>(comments.size())});
    for (const std::string& comment : comments) {
      block += bytes_of(static_cast<int>(comment.size())) + comment;
    }
    // The file's own comments, which follow its first block, become padding.
    std::string file = sound_file_of(tones(9000, 4), 4, flac);
    file[42] = static_cast<char>((file[42] & 0x80) | 1);
    return file.insert(42, std::string{4, 0, 0, static_cast<char>(block.size())} + block);
  };
  Cooked timed("sound", "a.flac", with_comments({"loop_start=0:00.5", "LOOPLENGTH=100"}));
  EXPECT_THAT(timed.sound().loops(), testing::ElementsAre(SoundLoop{4000, 4100}));
  EXPECT_EQ(timed.sound().speakers(), 0x33U);
  Cooked placed("sound", "a.flac", with_comments({"WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x107"}));
  EXPECT_EQ(placed.sound().speakers(), 0x107U);
  EXPECT_THAT(Cooked("sound", "a.flac", with_comments({"LOOPSTART=9000"})).complaint(),
              HasSubstr("holds none of the sound"));
}

TEST(DamagedSounds, AreRefusedAtEveryLength) {
  for (const int format : {wav, flac, vorbis}) {
    const std::string file = sound_file_of(tones(format == wav ? 100 : 5000, 1), 1, format);
    EXPECT_FALSE(is_refused(file));
    for (std::size_t size = 0; size < file.size(); size += size < 128 ? 1 : 13) {
      ASSERT_TRUE(is_refused(file.substr(0, size), size % 2 == 0)) << size << " of " << file.size();
    }
  }
}

TEST(DamagedSounds, AChangedByteFailsAChecksum) {
  for (const int format : {flac, vorbis}) {
    const std::string file = sound_file_of(tones(9000, 1), 1, format);
    for (std::size_t index = 200; index < file.size(); index += 37) {
      EXPECT_TRUE(is_refused(patched(file, index, static_cast<char>(file[index] ^ 4)))) << index;
    }
  }
}

TEST(DamagedSounds, GetAMessageThatNamesTheFileAndTheCause) {
  const auto complaint = [](const std::string& file) {
    return Cooked("sound", "a.snd", file).complaint();
  };
  const std::string small_wav = sound_file_of(tones(10, 1), 1, wav);
  const std::string small_flac = sound_file_of(tones(10, 1), 1, flac);
  const std::string ogg = sound_file_of(tones(10, 1), 1, vorbis);
  EXPECT_THAT(
      complaint(patched(small_wav, 40, 0x7000'0000)),
      HasSubstr("the sound 'a.snd': it is damaged or cut short: it claims 1,879,048,192 bytes"));
  EXPECT_THAT(complaint(patched(small_wav, 22, std::uint16_t{0})),
              HasSubstr("a damaged WAV sound"));
  EXPECT_THAT(complaint(patched(small_flac, 22, '\x10')),
              HasSubstr("claims 268,435,466 frames, but holds 10"));
  EXPECT_THAT(complaint(patched(small_flac, 22, '\xF0')), HasSubstr("past the limit of 1 GiB"));
  EXPECT_THAT(complaint(ogg + ogg), HasSubstr("several Ogg streams"));
  EXPECT_THAT(complaint("GIF89a and so on"), HasSubstr("but has to be a WAV"));
}

}  // namespace
}  // namespace worldbake::test
