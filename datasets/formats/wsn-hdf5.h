// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HDF5_H
#define WSN_HDF5_H

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ns3::wsn
{

/**
 * A group or a dataset in an HDF5 file, as far as its attributes go. Copies share the handle, and
 * the file closes with the last handle into it.
 * Whatever is missing, damaged or unwritable throws an Error that names the file and the item.
 */
class Hdf5Object
{
  public:
    /// An identifier of the HDF5 library, which this header keeps out of sight.
    struct Handle;

    explicit Hdf5Object(std::shared_ptr<Handle> handle);

    /// "file:/group", for messages.
    std::string Where() const;

    /// T is std::string, int64_t, double or std::vector<std::string>.
    template <typename T>
    void SetAttribute(const std::string& name, const T& value);
    template <typename T>
    T GetAttribute(const std::string& name) const;
    bool HasAttribute(const std::string& name) const;
    /// One number or text, as text. Nothing for an attribute of any other kind.
    std::optional<std::string> AttributeAsText(const std::string& name) const;
    /// In alphabetical order.
    std::vector<std::string> AttributeNames() const;

  protected:
    std::shared_ptr<Handle> m_handle;
};

/// The file itself is its root group. Equal calls write equal bytes.
class Hdf5Group : public Hdf5Object
{
  public:
    /// Datasets are compressed and checksummed in chunks of this many values. A writer holds one
    /// for each column, so they are small.
    static constexpr std::size_t CHUNK_VALUES = 1 << 12;

    using Hdf5Object::Hdf5Object;

    static Hdf5Group CreateFile(const std::filesystem::path& path);
    static Hdf5Group OpenFile(const std::filesystem::path& path);
    /// Writes the whole file out, and closes every handle into it. A writer must call it, since a
    /// destructor cannot report a full disk.
    void Close();

    Hdf5Group CreateGroup(const std::string& name);
    Hdf5Group OpenGroup(const std::string& name) const;
    bool Has(const std::string& name) const;
    /// The groups and datasets in this group, in alphabetical order.
    std::vector<std::string> Names() const;
    void Remove(const std::string& name);

    /// One-dimensional datasets. T is std::string, uint8_t, int32_t, int64_t, float or double.
    template <typename T>
    void Write(const std::string& name, const std::vector<T>& values);
    /// Creates the dataset if need be. Whole chunks are the cheapest to add.
    template <typename T>
    void Append(const std::string& name, const std::vector<T>& values);
    template <typename T>
    std::vector<T> Read(const std::string& name) const;
    std::size_t Size(const std::string& name) const;

    /// The lengths of a dataset's dimensions; none for a group, or for one value.
    std::vector<std::size_t> Shape(const std::string& name) const;
    bool HoldsText(const std::string& name) const;
    /// As Read, for a dataset of any shape. T is std::string or double.
    template <typename T>
    std::vector<T> ReadFlat(const std::string& name) const;
    Hdf5Object OpenDataset(const std::string& name) const;
};

} // namespace ns3::wsn

#endif // WSN_HDF5_H
