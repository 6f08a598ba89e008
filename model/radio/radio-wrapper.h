// SPDX-License-Identifier: GPL-2.0-or-later

#ifndef WSN_RADIO_WRAPPER_H
#define WSN_RADIO_WRAPPER_H

#include "ns3/wsn-radio.h"

#include "ns3/net-device.h"

namespace ns3::wsn
{

/// Stands for another radio, and leaves to that one all but the sending and the listening.
class RadioWrapper : public Radio
{
  public:
    Ptr<NetDevice> GetDevice() override
    {
        return m_radio->GetDevice();
    }

    RadioAddress GetRadioAddress() const override
    {
        return m_radio->GetRadioAddress();
    }

    void ReceiveOnAllCodes() override
    {
        m_radio->ReceiveOnAllCodes();
    }

    void EnableOverhearing() override
    {
        m_radio->EnableOverhearing();
    }

    bool SensesCarrier(uint8_t code) const override
    {
        return m_radio->SensesCarrier(code);
    }

    Time GetAirtime(uint32_t bytes) const override
    {
        return m_radio->GetAirtime(bytes);
    }

    uint32_t GetMaxPacketBytes() const override
    {
        return m_radio->GetMaxPacketBytes();
    }

    bool ControlsPower() const override
    {
        return m_radio->ControlsPower();
    }

    uint8_t GetLastCode() const override
    {
        return m_radio->GetLastCode();
    }

    uint32_t GetMaxCodes() const override
    {
        return m_radio->GetMaxCodes();
    }

    double GetDistanceM(RadioAddress other) const override
    {
        return m_radio->GetDistanceM(other);
    }

    double EstimateDistanceM(double rangeM, double powerW) const override
    {
        return m_radio->EstimateDistanceM(rangeM, powerW);
    }

    double GetCrosstalkRangeM(double rangeM) const override
    {
        return m_radio->GetCrosstalkRangeM(rangeM);
    }

    void SpendOnFusion(uint64_t bits) override
    {
        m_radio->SpendOnFusion(bits);
    }

    double EstimateSendingJ(uint32_t bytes, double rangeM) const override
    {
        return m_radio->EstimateSendingJ(bytes, rangeM);
    }

    double EstimateListeningJ(double bytes, Time duration) const override
    {
        return m_radio->EstimateListeningJ(bytes, duration);
    }

  protected:
    void Wrap(Radio& radio)
    {
        m_radio = &radio;
        StandFor(radio);
    }

    Radio* m_radio{nullptr};
};

} // namespace ns3::wsn

#endif // WSN_RADIO_WRAPPER_H
