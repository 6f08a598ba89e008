// SPDX-License-Identifier: GPL-2.0-or-later

// wsn-ids-lightgbm trains one LightGBM model for the library. It is a program of its own because
// conda-forge's LightGBM needs a newer C++ runtime than the system's.

#include "ids/models/boosting/lightgbm-request.h"

#include <LightGBM/c_api.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

namespace
{

using ns3::wsn::LightgbmRequest;

constexpr int ROW_MAJOR = 1;
constexpr int ALL_ROUNDS = -1;

void
Check(int status)
{
    if (status != 0)
    {
        throw std::runtime_error(LGBM_GetLastError());
    }
}

template <typename T>
std::vector<T>
Read(std::size_t count)
{
    std::vector<T> items(count);
    if (std::fread(items.data(), sizeof(T), count, stdin) != count)
    {
        throw std::runtime_error("its input ends early. Only wsn-ids should run this program.");
    }
    return items;
}

DatasetHandle
ReadDataset(const LightgbmRequest& request, const std::string& settings)
{
    const auto rows = static_cast<int32_t>(request.rows);
    DatasetHandle dataset = nullptr;
    Check(LGBM_DatasetCreateFromMat(Read<float>(request.rows * request.features).data(),
                                    C_API_DTYPE_FLOAT32,
                                    rows,
                                    static_cast<int32_t>(request.features),
                                    ROW_MAJOR,
                                    settings.c_str(),
                                    nullptr,
                                    &dataset));
    Check(LGBM_DatasetSetField(dataset,
                               "label",
                               Read<float>(rows).data(),
                               rows,
                               C_API_DTYPE_FLOAT32));
    return dataset;
}

std::vector<double>
PredictProbes(BoosterHandle booster, const LightgbmRequest& request, const std::string& settings)
{
    const auto rows = static_cast<int32_t>(request.probes);
    int64_t count = 0;
    Check(LGBM_BoosterCalcNumPredict(booster, rows, C_API_PREDICT_NORMAL, 0, ALL_ROUNDS, &count));
    std::vector<double> probabilities(count);
    Check(LGBM_BoosterPredictForMat(booster,
                                    Read<float>(request.probes * request.features).data(),
                                    C_API_DTYPE_FLOAT32,
                                    rows,
                                    static_cast<int32_t>(request.features),
                                    ROW_MAJOR,
                                    C_API_PREDICT_NORMAL,
                                    0,
                                    ALL_ROUNDS,
                                    settings.c_str(),
                                    &count,
                                    probabilities.data()));
    return probabilities;
}

/// JSON, on one line.
std::string
DumpModel(BoosterHandle booster)
{
    std::string dump;
    // The first call only gives the size, which counts a final zero byte.
    for (int64_t bytes = 1; static_cast<int64_t>(dump.size()) < bytes;)
    {
        dump.resize(bytes);
        Check(LGBM_BoosterDumpModel(booster,
                                    0,
                                    ALL_ROUNDS,
                                    C_API_FEATURE_IMPORTANCE_SPLIT,
                                    bytes,
                                    &bytes,
                                    dump.data()));
    }
    dump.pop_back();
    std::replace(dump.begin(), dump.end(), '\n', ' ');
    return dump;
}

void
Train()
{
    const LightgbmRequest request = Read<LightgbmRequest>(1).front();
    if (request.version != LightgbmRequest::VERSION)
    {
        throw std::runtime_error("it belongs to another release of wsn-ids. Build it again.");
    }
    const std::vector<char> text = Read<char>(request.settingsBytes);
    const std::string settings(text.begin(), text.end());

    BoosterHandle booster = nullptr;
    Check(LGBM_BoosterCreate(ReadDataset(request, settings), settings.c_str(), &booster));
    for (uint64_t round = 0; round < request.rounds; ++round)
    {
        // A round without a split adds no trees, but the next may draw other rows or features.
        int foundNoSplit = 0;
        Check(LGBM_BoosterUpdateOneIter(booster, &foundNoSplit));
        // If the parent has gone, this write ends the program.
        std::cout << '\n' << std::flush;
    }

    std::cout << R"({"model":)" << DumpModel(booster) << R"(,"probes":[)"
              << std::setprecision(std::numeric_limits<double>::max_digits10);
    const char* separator = "";
    for (const double probability : PredictProbes(booster, request, settings))
    {
        std::cout << separator << probability;
        separator = ",";
    }
    std::cout << "]}\n";
}

} // namespace

int
main()
{
    try
    {
        // LightGBM would log on standard output, which carries the answer.
        Check(LGBM_RegisterLogCallback([](const char*) {}));
        Train();
        return EXIT_SUCCESS;
    }
    catch (const std::exception& error)
    {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
