// SPDX-License-Identifier: GPL-2.0-or-later

#include "ids/models/boosting/lightgbm-trainer.h"

#include "ids/models/boosting/lightgbm-request.h"
#include "support/child-program.h"
#include "support/own-files.h"
#include "support/progress.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace ns3::wsn
{
namespace
{

namespace fs = std::filesystem;

constexpr const char* TRAINER = "wsn-ids-lightgbm";
constexpr const char* NO_TRAINER =
    "lightgbm needs the program wsn-ids-lightgbm, which is not built or not on PATH. Put "
    "micromamba, mamba or conda on PATH and run ./wsn-ids again, or choose another model, such as "
    "xgboost.";

struct FileCloser
{
    void operator()(std::FILE* file) const
    {
        std::fclose(file);
    }
};

using File = std::unique_ptr<std::FILE, FileCloser>;

/// Empty if there is none.
fs::path
FindTrainer()
{
    const fs::path folder = LibraryFile().parent_path();
    // In a build it lies beside this library, which is installed in lib/ or lib/<architecture>/.
    return FindProgram(TRAINER, {folder, folder / "../bin", folder / "../../bin"});
}

/// A nameless file, not a pipe: writing to a child that has died would kill this process too.
File
WriteRequest(const std::string& settings,
             uint32_t rounds,
             const Samples& samples,
             const Matrix& probes)
{
    const LightgbmRequest request{LightgbmRequest::VERSION,
                                  settings.size(),
                                  rounds,
                                  samples.x.columns,
                                  samples.x.rows,
                                  probes.rows};
    const std::vector<float> labels(samples.y.begin(), samples.y.end());
    File file(std::tmpfile());
    const auto write = [&](const auto& items) {
        return std::fwrite(items.data(), sizeof(items[0]), items.size(), file.get()) ==
               items.size();
    };
    if (!file || !write(std::array{request}) || !write(settings) || !write(samples.x.values) ||
        !write(labels) || !write(probes.values) || std::fseek(file.get(), 0, SEEK_SET) != 0)
    {
        throw Error(fmt::format("cannot write lightgbm's training rows in {}: {}. Make room there.",
                                P_tmpdir,
                                std::strerror(errno)),
                    Error::Kind::Failure);
    }
    return file;
}

} // namespace

std::string
WhyNoLightgbm()
{
    return FindTrainer().empty() ? NO_TRAINER : "";
}

std::string
RunLightgbmTrainer(const std::string& settings,
                   uint32_t rounds,
                   const Samples& samples,
                   const Matrix& probes)
{
    const fs::path trainer = FindTrainer();
    if (trainer.empty())
    {
        throw Error(NO_TRAINER);
    }
    const File request = WriteRequest(settings, rounds, samples, probes);
    Progress progress("Boosting", rounds);
    ChildProgram program{trainer};
    program.input = fileno(request.get());
    program.onBlankLine = [&] { progress.Advance(); };
    ChildProgram::Ending ending = program.Run();
    if (!ending.succeeded)
    {
        const std::string& cause = ending.lastError;
        throw Error(
            fmt::format("{} failed: {}",
                        trainer.string(),
                        cause.empty() ? "it was stopped, perhaps for lack of memory" : cause),
            Error::Kind::Failure);
    }
    return std::move(ending.lastOutput);
}

} // namespace ns3::wsn
