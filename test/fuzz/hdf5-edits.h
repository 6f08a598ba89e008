// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_HDF5_EDITS_H
#define WSN_HDF5_EDITS_H

#include "test/fuzz/fuzz.h"

#include <hdf5.h>

#include <vector>

namespace ns3::wsn::fuzz
{

/// Edits a file as h5py can: it changes, resizes or removes datasets and attributes.
class Hdf5Editor
{
  public:
    Hdf5Editor(const fs::path& path, Choices& choices)
        : m_choices(choices),
          m_file(H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT))
    {
        H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
        H5Tset_size(m_text, H5T_VARIABLE);
        H5Tset_cset(m_text, H5T_CSET_UTF8);
        const auto collect = [](hid_t, const char* name, const H5L_info_t*, void* names) {
            static_cast<std::vector<std::string>*>(names)->emplace_back(name);
            return 0;
        };
        H5Lvisit(m_file, H5_INDEX_NAME, H5_ITER_INC, collect, &m_objects);
    }

    ~Hdf5Editor()
    {
        H5Tclose(m_text);
        H5Fclose(m_file);
    }

    Hdf5Editor(const Hdf5Editor&) = delete;
    Hdf5Editor& operator=(const Hdf5Editor&) = delete;

    void EditAll()
    {
        while (m_choices.AreLeft())
        {
            const std::string name = m_choices.Among(m_objects);
            const hid_t object = H5Oopen(m_file, name.c_str(), H5P_DEFAULT);
            const std::size_t edit = m_choices.Below(8);
            if (edit == 0)
            {
                H5Ldelete(m_file, name.c_str(), H5P_DEFAULT);
            }
            else if (edit == 1)
            {
                const hsize_t size = m_choices.Below(1 << 16) >> m_choices.Below(16);
                H5Dset_extent(object, &size);
            }
            else if (edit < 4 || H5Iget_type(object) != H5I_DATASET)
            {
                EditAttribute(object);
            }
            else
            {
                EditValue(object);
            }
            H5Oclose(object);
        }
    }

  private:
    /// Calls `write(type, value)` with a text, a whole number or a real one.
    template <typename Write>
    void WithValue(H5T_class_t kind, const Write& write)
    {
        if (kind == H5T_STRING)
        {
            const std::string text = m_choices.Text();
            const char* pointer = text.c_str();
            write(m_text, &pointer);
            return;
        }
        const double number = m_choices.Number();
        write(H5T_NATIVE_DOUBLE, &number);
    }

    void EditValue(hid_t dataset)
    {
        const hid_t space = H5Dget_space(dataset);
        const hid_t one = H5Screate(H5S_SCALAR);
        const hid_t stored = H5Dget_type(dataset);
        const hsize_t place = m_choices.Below(H5Sget_simple_extent_npoints(space));
        H5Sselect_elements(space, H5S_SELECT_SET, 1, &place);
        if (H5Sget_simple_extent_npoints(space) > 0)
        {
            WithValue(H5Tget_class(stored), [&](hid_t type, const void* value) {
                H5Dwrite(dataset, type, one, space, H5P_DEFAULT, value);
            });
        }
        H5Tclose(stored);
        H5Sclose(one);
        H5Sclose(space);
    }

    void EditAttribute(hid_t object)
    {
        std::vector<std::string> names{"extra"};
        const auto collect = [](hid_t, const char* name, const H5A_info_t*, void* all) {
            static_cast<std::vector<std::string>*>(all)->emplace_back(name);
            return 0;
        };
        H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, nullptr, collect, &names);
        const std::string name = m_choices.Among(names);
        H5Adelete(object, name.c_str());
        const hid_t stored = m_choices.Among(std::array{m_text, H5T_STD_I64LE, H5T_IEEE_F64LE});
        if (m_choices.Below(8) == 0)
        {
            return;
        }
        const hid_t one = H5Screate(H5S_SCALAR);
        const hid_t attribute =
            H5Acreate2(object, name.c_str(), stored, one, H5P_DEFAULT, H5P_DEFAULT);
        WithValue(H5Tget_class(stored),
                  [&](hid_t type, const void* value) { H5Awrite(attribute, type, value); });
        H5Aclose(attribute);
        H5Sclose(one);
    }

    Choices& m_choices;
    hid_t m_file;
    hid_t m_text{H5Tcopy(H5T_C_S1)};
    std::vector<std::string> m_objects{"."};
};

} // namespace ns3::wsn::fuzz

#endif // WSN_HDF5_EDITS_H
