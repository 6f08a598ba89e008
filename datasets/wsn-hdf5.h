// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HDF5_H
#define WSN_HDF5_H

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace ns3::wsn
{

/**
 * A group in an HDF5 file; the file itself is its root group. Copies share the handle.
 * Whatever is missing, damaged or unwritable throws an Error that names the file and the item.
 */
class Hdf5Group
{
  public:
    static Hdf5Group CreateFile(const std::filesystem::path& path);
    static Hdf5Group OpenFile(const std::filesystem::path& path);
    /// Writes the whole file out. A writer must call it, since a destructor cannot report a full
    /// disk.
    void Flush();

    Hdf5Group CreateGroup(const std::string& name);
    Hdf5Group OpenGroup(const std::string& name) const;
    bool Has(const std::string& name) const;
    /// "file:/group", for messages.
    std::string Where() const;

    /// Scalar attributes. T is std::string, int64_t or double.
    template <typename T>
    void SetAttribute(const std::string& name, const T& value);
    template <typename T>
    T GetAttribute(const std::string& name) const;
    bool HasAttribute(const std::string& name) const;

    /// One-dimensional datasets. T is std::string, uint8_t, int32_t, int64_t, float or double.
    template <typename T>
    void Write(const std::string& name, const std::vector<T>& values);
    template <typename T>
    std::vector<T> Read(const std::string& name) const;

  private:
    struct Handle;
    std::shared_ptr<Handle> m_handle;
};

} // namespace ns3::wsn

#endif // WSN_HDF5_H
