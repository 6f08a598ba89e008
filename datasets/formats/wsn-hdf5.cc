// SPDX-License-Identifier: GPL-2.0-or-later

#include "ns3/wsn-hdf5.h"

#include "datasets/table/lists.h"
#include "support/locks.h"

#include "ns3/wsn-error.h"

#include <fmt/format.h>
#include <hdf5.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <type_traits>

namespace ns3::wsn
{
namespace
{

using Texts = std::vector<std::string>;

constexpr unsigned DEFLATE_LEVEL = 1;
/// A file may claim any length without holding it, so the claim is checked before allocating.
constexpr hssize_t MAX_VALUES = 500'000'000;
/// Deflate packs at most this many bytes into one.
constexpr hsize_t MAX_PACKING = 1032;

/// Owns an HDF5 identifier of any kind.
class Id
{
  public:
    explicit Id(hid_t id)
        : m_id(id)
    {
    }

    ~Id()
    {
        if (m_id >= 0)
        {
            H5Idec_ref(m_id);
        }
    }

    Id(const Id&) = delete;
    Id& operator=(const Id&) = delete;

    operator hid_t() const
    {
        return m_id;
    }

  private:
    hid_t m_id;
};

void
PrepareLibrary()
{
    // HDF5's exit handler crashes on a file that a full disk kept from closing.
    H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

template <typename T>
hid_t
NewMemoryType()
{
    if constexpr (std::is_same_v<T, std::string>)
    {
        const hid_t type = H5Tcopy(H5T_C_S1);
        H5Tset_size(type, H5T_VARIABLE);
        H5Tset_cset(type, H5T_CSET_UTF8);
        return type;
    }
    return H5Tcopy(std::is_same_v<T, uint8_t>   ? H5T_NATIVE_UINT8
                   : std::is_same_v<T, int32_t> ? H5T_NATIVE_INT32
                   : std::is_same_v<T, int64_t> ? H5T_NATIVE_INT64
                   : std::is_same_v<T, float>   ? H5T_NATIVE_FLOAT
                                                : H5T_NATIVE_DOUBLE);
}

/// Calls `write` with the values as HDF5 wants them in memory.
template <typename T, typename Write>
herr_t
Store(const std::vector<T>& values, const Write& write)
{
    if (values.empty())
    {
        return 0;
    }
    if constexpr (std::is_same_v<T, std::string>)
    {
        return write(
            Transformed(values, [](const std::string& text) { return text.c_str(); }).data());
    }
    return write(values.data());
}

/// For texts of one length, as NumPy has them.
template <typename Read>
herr_t
LoadPadded(hid_t storedType, Texts& values, const Read& read)
{
    const std::size_t width = H5Tget_size(storedType);
    std::string bytes(values.size() * width, '\0');
    const herr_t status = read(storedType, bytes.data());
    for (std::size_t i = 0; i < values.size(); ++i)
    {
        values[i].assign(&bytes[i * width], strnlen(&bytes[i * width], width));
    }
    return status;
}

/// Fills `values` through `read`. It fails rather than round a real number to an integer.
template <typename T, typename Read>
herr_t
Load(hid_t storedType, std::vector<T>& values, const Read& read)
{
    if (std::is_integral_v<T> && H5Tget_class(storedType) != H5T_INTEGER)
    {
        return -1;
    }
    if (values.empty())
    {
        return 0;
    }
    const Id type(NewMemoryType<T>());
    if constexpr (std::is_same_v<T, std::string>)
    {
        if (H5Tget_class(storedType) == H5T_STRING && H5Tis_variable_str(storedType) == 0)
        {
            return LoadPadded(storedType, values, read);
        }
        H5Tset_cset(type, H5Tget_cset(storedType)); // HDF5 converts neither set into the other
        std::vector<char*> pointers(values.size());
        const herr_t status = read(type, pointers.data());
        for (std::size_t i = 0; status >= 0 && i < values.size(); ++i)
        {
            values[i] = pointers[i] == nullptr ? "" : pointers[i];
            H5free_memory(pointers[i]);
        }
        return status;
    }
    return read(type, values.data());
}

template <typename Info>
herr_t
CollectName(hid_t, const char* name, const Info*, void* names)
{
    static_cast<Texts*>(names)->emplace_back(name);
    return 0;
}

} // namespace

struct Hdf5Object::Handle
{
    Handle(hid_t object, std::string place)
        : id(object),
          where(std::move(place))
    {
    }

    /// Passes on the result of an HDF5 call, unless it is a failure.
    template <typename T>
    T Reading(T result, const std::string& item) const
    {
        if (result < 0)
        {
            throw Error(fmt::format("{}: cannot read '{}': it is missing, damaged or of another "
                                    "type. Use a whole file that wsn-ids wrote for this purpose.",
                                    where,
                                    item));
        }
        return result;
    }

    template <typename T>
    T Writing(T result, const std::string& item) const
    {
        if (result < 0)
        {
            throw Error(
                fmt::format("{}: cannot write '{}'. Check that the disk has room.", where, item),
                Error::Kind::Failure);
        }
        return result;
    }

    std::size_t Count(hid_t space, const std::string& item, bool ofAnyShape = false) const
    {
        const bool fits = ofAnyShape || H5Sget_simple_extent_ndims(space) <= 1;
        const hssize_t count = Reading(fits ? H5Sget_simple_extent_npoints(space) : -1, item);
        if (count > MAX_VALUES)
        {
            throw Error(fmt::format("{}: '{}' has {} values, and the limit is {}. Split the data.",
                                    where,
                                    item,
                                    count,
                                    MAX_VALUES));
        }
        return static_cast<std::size_t>(count);
    }

    std::shared_ptr<Handle> Child(hid_t object, const std::string& name) const
    {
        return std::make_shared<Handle>(object, where + (where.back() == '/' ? "" : "/") + name);
    }

    template <typename T>
    void WriteAttribute(const std::string& name, const std::vector<T>& values, hid_t space) const
    {
        if (H5Aexists(id, name.c_str()) > 0)
        {
            Writing(H5Adelete(id, name.c_str()), name);
        }
        const Id type(NewMemoryType<T>());
        const Id attribute(
            Writing(H5Acreate2(id, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT), name));
        Writing(Store(values, [&](const void* data) { return H5Awrite(attribute, type, data); }),
                name);
    }

    template <typename T>
    std::vector<T> ReadAttribute(const std::string& name) const
    {
        const Id attribute(Reading(H5Aopen(id, name.c_str(), H5P_DEFAULT), name));
        std::vector<T> values(Count(Id(H5Aget_space(attribute)), name));
        const auto read = [&](hid_t type, void* data) { return H5Aread(attribute, type, data); };
        Reading(Load(Id(H5Aget_type(attribute)), values, read), name);
        return values;
    }

    Id id;
    std::string where;
};

Hdf5Object::Hdf5Object(std::shared_ptr<Handle> handle)
    : m_handle(std::move(handle))
{
}

std::string
Hdf5Object::Where() const
{
    return m_handle->where;
}

template <typename T>
void
Hdf5Object::SetAttribute(const std::string& name, const T& value)
{
    if constexpr (std::is_same_v<T, Texts>)
    {
        const hsize_t size = value.size();
        m_handle->WriteAttribute(name, value, Id(H5Screate_simple(1, &size, nullptr)));
    }
    else
    {
        m_handle->WriteAttribute(name, std::vector<T>{value}, Id(H5Screate(H5S_SCALAR)));
    }
}

template <typename T>
T
Hdf5Object::GetAttribute(const std::string& name) const
{
    if constexpr (std::is_same_v<T, Texts>)
    {
        return m_handle->ReadAttribute<std::string>(name);
    }
    else
    {
        const std::vector<T> values = m_handle->ReadAttribute<T>(name);
        m_handle->Reading(values.size() == 1 ? 0 : -1, name);
        return values.front();
    }
}

bool
Hdf5Object::HasAttribute(const std::string& name) const
{
    return m_handle->Reading(H5Aexists(m_handle->id, name.c_str()), name) > 0;
}

std::optional<std::string>
Hdf5Object::AttributeAsText(const std::string& name) const
{
    const Id attribute(m_handle->Reading(H5Aopen(m_handle->id, name.c_str(), H5P_DEFAULT), name));
    if (H5Sget_simple_extent_type(Id(H5Aget_space(attribute))) != H5S_SCALAR)
    {
        return std::nullopt;
    }
    const Id type(H5Aget_type(attribute));
    switch (H5Tget_class(type))
    {
    case H5T_INTEGER:
        return fmt::to_string(GetAttribute<int64_t>(name));
    case H5T_FLOAT:
        return fmt::to_string(GetAttribute<double>(name));
    case H5T_STRING:
        return H5Tis_variable_str(type) > 0 ? std::optional(GetAttribute<std::string>(name))
                                            : std::nullopt;
    default:
        return std::nullopt;
    }
}

Texts
Hdf5Object::AttributeNames() const
{
    Texts names;
    m_handle->Reading(
        H5Aiterate2(m_handle->id, H5_INDEX_NAME, H5_ITER_INC, nullptr, CollectName, &names),
        "its attributes");
    return names;
}

Hdf5Group
Hdf5Group::CreateFile(const std::filesystem::path& path)
{
    PrepareLibrary();
    const Id creation(H5Pcreate(H5P_FILE_CREATE));
    H5Pset_obj_track_times(creation, false);
    const Id access(H5Pcreate(H5P_FILE_ACCESS));
    // The 1.8 format is the oldest with checksummed headers and attributes beyond 64 KiB.
    H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18);
    // Without a chunk cache, a full disk fails the write, and not the unchecked close.
    H5Pset_cache(access, 0, 0, 0, 0);
    // The file lies in a hidden folder until it is whole, so no other program knows it.
    H5Pset_file_locking(access, false, true);
    const Id file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, access));
    if (file < 0)
    {
        throw Error(fmt::format("{}: cannot create the file. Check that its folder is writable "
                                "and has room.",
                                path.string()),
                    Error::Kind::Failure);
    }
    return Hdf5Group(
        std::make_shared<Handle>(H5Gopen2(file, "/", H5P_DEFAULT), path.string() + ":/"));
}

Hdf5Group
Hdf5Group::OpenFile(const std::filesystem::path& path)
{
    PrepareLibrary();
    if (!std::ifstream(path))
    {
        throw Error(fmt::format("{}: {}. Check the path.", path.string(), std::strerror(errno)));
    }
    if (H5Fis_hdf5(path.c_str()) == 0)
    {
        throw Error(fmt::format("{} is not an HDF5 file. Name one that wsn-ids wrote, and check "
                                "the order of the arguments.",
                                path.string()));
    }
    const Id access(H5Pcreate(H5P_FILE_ACCESS));
    H5Pset_file_locking(access, !LacksLocks(path), true);
    const Id file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
    Hdf5Group root(
        std::make_shared<Handle>(H5Gopen2(file, "/", H5P_DEFAULT), path.string() + ":/"));
    if (root.m_handle->id < 0)
    {
        throw Error(fmt::format("{} is not a whole HDF5 file: it is truncated, damaged or "
                                "still being written. Copy or make it again.",
                                path.string()));
    }
    return root;
}

void
Hdf5Group::Close()
{
    const std::string item = "the end of the file";
    m_handle->Writing(H5Fflush(m_handle->id, H5F_SCOPE_LOCAL), item);
    // H5Fclose() would wait for the last object, and that one's failure would go unseen. The
    // handles' own releases then do nothing, since HDF5 never gives out an identifier twice.
    const hid_t file = m_handle->Writing(H5Iget_file_id(m_handle->id), item);
    const unsigned kinds = H5F_OBJ_GROUP | H5F_OBJ_DATASET | H5F_OBJ_LOCAL;
    std::vector<hid_t> objects(m_handle->Writing(H5Fget_obj_count(file, kinds), item));
    m_handle->Writing(H5Fget_obj_ids(file, kinds, objects.size(), objects.data()), item);
    for (const hid_t object : objects)
    {
        m_handle->Writing(H5Oclose(object), item);
    }
    m_handle->Writing(H5Fclose(file), item);
}

Hdf5Group
Hdf5Group::CreateGroup(const std::string& name)
{
    const Id creation(H5Pcreate(H5P_GROUP_CREATE));
    H5Pset_obj_track_times(creation, false);
    const hid_t id = H5Gcreate2(m_handle->id, name.c_str(), H5P_DEFAULT, creation, H5P_DEFAULT);
    return Hdf5Group(m_handle->Child(m_handle->Writing(id, name), name));
}

Hdf5Group
Hdf5Group::OpenGroup(const std::string& name) const
{
    const hid_t id = H5Gopen2(m_handle->id, name.c_str(), H5P_DEFAULT);
    return Hdf5Group(m_handle->Child(m_handle->Reading(id, name), name));
}

bool
Hdf5Group::Has(const std::string& name) const
{
    return m_handle->Reading(H5Lexists(m_handle->id, name.c_str(), H5P_DEFAULT), name) > 0;
}

Texts
Hdf5Group::Names() const
{
    Texts names;
    m_handle->Reading(
        H5Literate(m_handle->id, H5_INDEX_NAME, H5_ITER_INC, nullptr, CollectName, &names),
        "its members");
    return names;
}

void
Hdf5Group::Remove(const std::string& name)
{
    m_handle->Writing(H5Ldelete(m_handle->id, name.c_str(), H5P_DEFAULT), name);
}

template <typename T>
void
Hdf5Group::Write(const std::string& name, const std::vector<T>& values)
{
    const hsize_t none = 0;
    const hsize_t unlimited = H5S_UNLIMITED;
    const hsize_t chunk = std::clamp<hsize_t>(values.size(), 1, CHUNK_VALUES);
    const Id creation(H5Pcreate(H5P_DATASET_CREATE));
    H5Pset_obj_track_times(creation, false);
    H5Pset_chunk(creation, 1, &chunk);
    if constexpr (!std::is_same_v<T, std::string>) // text lies outside the chunks
    {
        H5Pset_shuffle(creation);
        H5Pset_deflate(creation, DEFLATE_LEVEL);
        H5Pset_fletcher32(creation);
    }
    const Id dataset(m_handle->Writing(H5Dcreate2(m_handle->id,
                                                  name.c_str(),
                                                  Id(NewMemoryType<T>()),
                                                  Id(H5Screate_simple(1, &none, &unlimited)),
                                                  H5P_DEFAULT,
                                                  creation,
                                                  H5P_DEFAULT),
                                       name));
    Append(name, values);
}

template <typename T>
void
Hdf5Group::Append(const std::string& name, const std::vector<T>& values)
{
    if (!Has(name))
    {
        Write(name, values);
        return;
    }
    const hsize_t start = Size(name);
    const hsize_t count = values.size();
    const hsize_t end = start + count;
    const Id dataset(H5Dopen2(m_handle->id, name.c_str(), H5P_DEFAULT));
    m_handle->Writing(H5Dset_extent(dataset, &end), name);
    const auto write = [&](const void* data) {
        const Id target(H5Dget_space(dataset));
        H5Sselect_hyperslab(target, H5S_SELECT_SET, &start, nullptr, &count, nullptr);
        const Id source(H5Screate_simple(1, &count, nullptr));
        return H5Dwrite(dataset, Id(NewMemoryType<T>()), source, target, H5P_DEFAULT, data);
    };
    m_handle->Writing(Store(values, write), name);
}

template <typename T>
std::vector<T>
Hdf5Group::Read(const std::string& name) const
{
    Size(name); // it refuses more than one dimension
    return ReadFlat<T>(name);
}

template <typename T>
std::vector<T>
Hdf5Group::ReadFlat(const std::string& name) const
{
    const Id dataset(m_handle->Reading(H5Dopen2(m_handle->id, name.c_str(), H5P_DEFAULT), name));
    const std::size_t count = m_handle->Count(Id(H5Dget_space(dataset)), name, true);
    if (H5Tget_class(Id(H5Dget_type(dataset))) == H5T_COMPOUND ||
        H5Pall_filters_avail(Id(H5Dget_create_plist(dataset))) == 0)
    {
        throw Error(fmt::format("{}: '{}' has fields, or a compression such as LZF. Save plain "
                                "numbers or texts, with gzip at most.",
                                Where(),
                                name));
    }
    // HDF5 would give zeros for values that were never written.
    const hsize_t bytes = count * H5Tget_size(Id(H5Dget_type(dataset)));
    m_handle->Reading(bytes <= MAX_PACKING * H5Dget_storage_size(dataset) ? 0 : -1, name);
    std::vector<T> values(count);
    const auto read = [&](hid_t type, void* data) {
        return H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data);
    };
    m_handle->Reading(Load(Id(H5Dget_type(dataset)), values, read), name);
    return values;
}

std::size_t
Hdf5Group::Size(const std::string& name) const
{
    const Id dataset(m_handle->Reading(H5Dopen2(m_handle->id, name.c_str(), H5P_DEFAULT), name));
    return m_handle->Count(Id(H5Dget_space(dataset)), name);
}

std::vector<std::size_t>
Hdf5Group::Shape(const std::string& name) const
{
    const Id dataset(H5Dopen2(m_handle->id, name.c_str(), H5P_DEFAULT));
    std::array<hsize_t, H5S_MAX_RANK> lengths{};
    const int rank = H5Sget_simple_extent_dims(Id(H5Dget_space(dataset)), lengths.data(), nullptr);
    return {lengths.begin(), lengths.begin() + std::max(rank, 0)};
}

bool
Hdf5Group::HoldsText(const std::string& name) const
{
    const Id dataset(m_handle->Reading(H5Dopen2(m_handle->id, name.c_str(), H5P_DEFAULT), name));
    return H5Tget_class(Id(H5Dget_type(dataset))) == H5T_STRING;
}

Hdf5Object
Hdf5Group::OpenDataset(const std::string& name) const
{
    const hid_t id = H5Dopen2(m_handle->id, name.c_str(), H5P_DEFAULT);
    return Hdf5Object(m_handle->Child(m_handle->Reading(id, name), name));
}

template void Hdf5Object::SetAttribute(const std::string&, const std::string&);
template void Hdf5Object::SetAttribute(const std::string&, const int64_t&);
template void Hdf5Object::SetAttribute(const std::string&, const double&);
template void Hdf5Object::SetAttribute(const std::string&, const Texts&);
template std::string Hdf5Object::GetAttribute(const std::string&) const;
template int64_t Hdf5Object::GetAttribute(const std::string&) const;
template double Hdf5Object::GetAttribute(const std::string&) const;
template Texts Hdf5Object::GetAttribute(const std::string&) const;

template std::vector<double> Hdf5Group::ReadFlat(const std::string&) const;
template Texts Hdf5Group::ReadFlat(const std::string&) const;

#define WSN_INSTANTIATE_DATASET(T)                                                                 \
    template void Hdf5Group::Write(const std::string&, const std::vector<T>&);                     \
    template void Hdf5Group::Append(const std::string&, const std::vector<T>&);                    \
    template std::vector<T> Hdf5Group::Read(const std::string&) const

WSN_INSTANTIATE_DATASET(std::string);
WSN_INSTANTIATE_DATASET(uint8_t);
WSN_INSTANTIATE_DATASET(int32_t);
WSN_INSTANTIATE_DATASET(int64_t);
WSN_INSTANTIATE_DATASET(float);
WSN_INSTANTIATE_DATASET(double);

} // namespace ns3::wsn
